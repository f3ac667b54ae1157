use crate::{
    model::Severity,
    rules::{Applied, Context, Problem, wording::Described},
    text::display::thousands,
};

pub(super) fn check(described: &Described<'_>, context: &Context<'_>) -> Option<Problem> {
    let length = described.text.chars().count();
    let case = if context.subject.site.is_none() { "tool" } else { "parameter" };
    let broken: Vec<Applied> =
        context.limits_on(case).filter(|applied| applied.limit.is_exceeded_by(length)).collect();
    let too_long = |limit: usize| {
        Problem::new(format!(
            "the description of {} has {} characters, more than {}",
            context.label(),
            thousands(length),
            thousands(limit)
        ))
    };
    let past_client = |is_certain: bool| {
        let limits: Vec<Applied> = broken
            .iter()
            .copied()
            .filter(|applied| is_certain == (applied.limit.severity > Severity::Info))
            .collect();
        Some(too_long(limits.iter().filter_map(|applied| applied.limit.max).min()?).breaking(limits))
    };
    past_client(true)
        .or_else(|| context.option("max").filter(|&max| length > max).map(too_long))
        .or_else(|| past_client(false))
}
