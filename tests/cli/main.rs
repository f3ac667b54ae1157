//! Drives the real binary.

mod bad_input;
mod baseline;
mod bug_reports;
mod clients;
mod config;
mod corpus;
mod diff;
mod docs;
mod faults;
mod formats;
mod gates;
mod layers;
mod openapi;
mod output;
mod pipelines;
mod places;
mod reports;
mod rules;
mod safety;
mod score;
mod search;
mod similar;
mod support;
mod tokens;
