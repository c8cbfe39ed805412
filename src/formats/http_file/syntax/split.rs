//! Splits an .http file into its blocks, line by line.

use std::{mem, str::Lines};

use super::{
    block::{Block, Line},
    line::{self, Aside, Section},
};
use crate::{
    formats::curl,
    model::{Error, Result, require},
};

pub fn split(text: &str) -> Result<Vec<Block<'_>>> {
    let mut splitter = Splitter {
        lines: text.lines(),
        number: 0,
        done: Vec::new(),
        block: Block::default(),
        section: Section::Preamble,
    };
    while let Some(raw) = splitter.next_line() {
        splitter.add_line(raw)?;
    }
    splitter.end_block();
    Ok(splitter.done)
}

struct Splitter<'a> {
    lines: Lines<'a>,
    /// The number of the line that was read last.
    number: usize,
    done: Vec<Block<'a>>,
    block: Block<'a>,
    section: Section,
}

impl<'a> Splitter<'a> {
    fn next_line(&mut self) -> Option<&'a str> {
        self.number += 1;
        self.lines.next()
    }

    fn end_block(&mut self) {
        self.done.push(mem::take(&mut self.block));
        self.section = Section::Preamble;
    }

    fn add_line(&mut self, raw: &'a str) -> Result<()> {
        let text = raw.trim();
        if self.starts_next_request(raw) {
            self.end_block();
        }

        if text.starts_with("###") {
            self.end_block();
            self.block.title = Some(text.trim_matches(['#', ' ']));
        } else if let Some(aside) = line::aside(text, self.section) {
            self.add_aside(aside, text)?;
        } else if self.section == Section::Command {
            self.block.command.push(raw);
        } else if let Some(comment) = line::comment(text) {
            self.add_comment(comment);
        } else if self.block.body.is_empty()
            && let Some(definition) = line::definition(text)
        {
            self.block.variables.push(definition);
        } else if self.section == Section::Preamble {
            self.start_request(raw)?;
        } else if self.section != Section::Response {
            self.continue_request(raw);
        }
        Ok(())
    }

    /// httpYac needs no `###` before a request, as long as it cannot be more of a body.
    fn starts_next_request(&self, raw: &str) -> bool {
        if !line::has_method_in_capitals(raw) {
            return false;
        }
        let block = &self.block;
        match self.section {
            Section::Preamble | Section::Command => false,
            Section::Response => true,
            Section::Headers | Section::Body => {
                !block.carries_http() && (block.body.is_empty() || block.has_whole_json_body())
            }
        }
    }

    fn add_comment(&mut self, comment: &'a str) {
        if let Some(tag) = line::tag(comment) {
            self.block.tags.push(tag);
        } else if self.section == Section::Preamble {
            self.block.comments.push(comment);
        }
    }

    fn add_aside(&mut self, aside: Aside, first: &'a str) -> Result<()> {
        let lines = match aside.closer() {
            Some(closer) => self.read_until(closer, first)?,
            None => vec![first],
        };
        if aside != Aside::BlockComment {
            self.block.scripts.extend(lines);
        }
        Ok(())
    }

    /// The lines from `first` to the one that ends with `closer`, trimmed.
    fn read_until(&mut self, closer: &str, first: &'a str) -> Result<Vec<&'a str>> {
        let start = self.number;
        let mut lines = vec![first];
        let mut last = first;
        while !last.ends_with(closer) {
            let Some(raw) = self.next_line() else {
                return Err(Error::Invalid(format!(
                    "Line {start}: this script or comment has no closing `{closer}`."
                )));
            };
            last = raw.trim();
            lines.push(last);
        }
        Ok(lines)
    }

    fn start_request(&mut self, raw: &'a str) -> Result<()> {
        let text = raw.trim();
        if text.is_empty() {
            return Ok(());
        }
        self.block.line = Some(self.number);

        if curl::starts_command(text) {
            self.block.command.push(raw);
            self.section = Section::Command;
            return Ok(());
        }

        let may_be_bare_url = !text.contains(' ') || text.contains(" HTTP/");
        require!(
            line::is_request(text) || may_be_bare_url,
            "Line {} is not a request, such as `GET https://…`.",
            self.number
        );
        let method = line::method(text);
        let target = &text[method.map_or(0, str::len)..];
        self.block.method = method.unwrap_or("GET");
        self.block.target = target.trim().into();
        self.section = Section::Headers;
        Ok(())
    }

    /// The body starts after a blank line or, as httpYac allows, at a line that is no header.
    fn continue_request(&mut self, raw: &'a str) {
        let text = raw.trim();
        let line = Line {
            number: self.number,
            text: raw,
        };
        if line::is_status(text) && !self.block.has_free_text_body() {
            self.block.response = Some(line);
            self.section = Section::Response;
            return;
        }

        if self.section == Section::Headers {
            if !text.is_empty() && self.block.extend_head(raw) {
                return;
            }
            self.block.has_blank_line = text.is_empty();
            self.section = Section::Body;
        }
        if !text.is_empty() || !self.block.body.is_empty() {
            self.block.body.push(line);
        }
    }
}
