use serde_json::json;

use super::*;
use crate::document::Source;

/// One document in the ways that people write it. Each `NOTE` is a comment.
const STYLES: [(&str, &str); 7] = [
    ("a.json", r#"{"type":"a b","list":[1,"x",{"k":null}],"map":{"p":true,"q":[]},"e":{}}"#),
    (
        "a.json",
        r#"{ "type": "a\u0020b", "list": [ 1, "x", { "k": null } ], "map": { "p": true, "q": [ ] }, "e": { } }"#,
    ),
    (
        "a.json",
        "{\n\t\"type\": \"a b\", // NOTE\n\t\"list\": [\n\t\t1,\n\t\t\"x\",\n\t\t{\"k\": null},\n\t], /* NOTE */\n\t// NOTE\n\t\"map\": {\"p\": true\n\t\t, \"q\": []},\n\t\"e\": {} // NOTE\n}",
    ),
    (
        "a.yaml",
        "# NOTE\ntype: a b # NOTE\nlist:\n- 1\n- 'x'\n- k:\n\n# NOTE\nmap:\n  p: true\n  q: []\ne: {}",
    ),
    (
        "a.yaml",
        "type: >-\n  a\n  b\n\nlist:\n  - 1\n  -   x\n  - k: ~\n    l: |\n      text\n\n    m:\nmap: {p: true, q: []} # NOTE\ne: {}\n",
    ),
    ("a.yaml", "{type: \"a\\x20b\", # NOTE\n list: [1, x, {k: null}],\n 'map': {p: true, q: []}, e: {}}\n"),
    (
        "a.yaml",
        "---\n\"type\": 'a b'\nlist:\n  -\n    k: null\n  - - 1\n    - 2\nmap:\n    p: !!str 5\n    q:\n        r: é\n...\n",
    ),
];

fn nodes(node: Node<'_>) -> Vec<Node<'_>> {
    [node].into_iter().chain(node.own_members().into_iter().flat_map(nodes)).collect()
}

fn edits_of(node: Node<'_>) -> Vec<Edit> {
    let is_needed = node.parent().is_some_and(|list| list.items().len() > 0 && list.items().len() < 3);
    let cut = node.as_str().filter(|text| text.starts_with("a ")).map(|_| vec![(2..3, "c".to_owned())]);
    let edits = [
        Edit::remove(node).filter(|_| !is_needed),
        Edit::rename(node, "renamed"),
        Edit::replace(node, "no").filter(|_| node.scalar().is_some_and(|text| text != "null")),
        Edit::add(node, "enum", json!(["yes", "a: b", 1])),
        Edit::add(node, "type", "object"),
        Edit::push(node, "list", "z").filter(|_| node.is_object()),
        cut.and_then(|cut| Edit::splice(node, cut)),
    ];
    edits.into_iter().flatten().collect()
}

#[test]
fn each_edit_and_each_pair_gives_what_was_meant_in_every_style() {
    let mut wrong = Vec::new();
    for ((name, text), line_end) in STYLES.into_iter().flat_map(|style| [(style, "\n"), (style, "\r\n")]) {
        let text = text.replace('\n', line_end);
        let mut tree = Tree::default();
        let root = tree.add(Source::new(name, &text)).unwrap();
        let all: Vec<Edit> = nodes(tree.node(root)).into_iter().flat_map(edits_of).collect();
        let is_within = |a: &Edit, b: &Edit| {
            b.discards() && tree.node(a.node).ancestors().any(|node| node.id() == b.node)
        };
        let pairs =
            (0..all.len()).flat_map(|a| (0..a).map(move |b| (a, b))).map(|(a, b)| vec![&all[a], &all[b]]);
        let apart = pairs.filter(|pair| !is_within(pair[0], pair[1]) && !is_within(pair[1], pair[0]));
        let apart = apart.filter(|pair| !pair.iter().all(|edit| matches!(edit.action, Action::Rename(_))));
        for edits in all.iter().map(|edit| vec![edit]).chain(apart) {
            // A pair may be refused, and is then made one after the other.
            let Some(patches) = patches(&tree, &edits) else {
                wrong.extend(
                    (edits.len() == 1)
                        .then(|| format!("refused at {}\n{text}", tree.node(edits[0].node).pointer())),
                );
                continue;
            };
            let new = patched(&text, patches.iter().map(|patch| (&patch.range, &patch.text)));
            let keeps_line_ends = new.replace(line_end, "").find(['\r', '\n']).is_none();
            if !is_outcome(&tree, &edits, 0, &new)
                || new.matches("NOTE").count() != text.matches("NOTE").count()
                || !keeps_line_ends
            {
                wrong.push(new);
            }
        }
    }
    assert!(
        wrong.is_empty(),
        "{} are wrong:\n{}",
        wrong.len(),
        wrong[..wrong.len().min(12)].join("\n=====\n")
    );
}

#[test]
fn a_text_that_says_anything_else_is_no_outcome() {
    let mut tree = Tree::default();
    let root = tree.add(Source::new("a.yaml", "a: 1\nb: 2\n")).unwrap();
    let edit = Edit::remove(tree.node(root).get("a").unwrap()).unwrap();
    let outcomes =
        ["b: 2\n", "b: '2'\n", "a: 1\nb: 2\n", "b: [\n"].map(|text| is_outcome(&tree, &[&edit], 0, text));
    assert_eq!(outcomes, [true, false, false, false]);
}
