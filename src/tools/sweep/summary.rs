//! A band in words, in the units of its file.

use super::finding::{Band, Range, Status};

/// Writes values, with the unit after the first alone.
struct Phrases<'a> {
    band: &'a Band,
    has_unit: bool,
}

impl Phrases<'_> {
    fn value(&mut self, value: f64) -> String {
        match std::mem::replace(&mut self.has_unit, true) {
            false => self.band.axis.describe(value),
            true => self.band.axis.number(value),
        }
    }

    /// An end that it shares with `around` goes unsaid. The words are for the other end.
    fn stretch(&mut self, [from, to]: [f64; 2], around: [f64; 2], words: [&str; 2]) -> String {
        match (from == around[0], to == around[1]) {
            _ if from == to => format!("at {}", self.value(from)),
            (true, false) => format!("{} {}", words[0], self.value(to)),
            (false, true) => format!("{} {}", words[1], self.value(from)),
            _ => format!("from {} to {}", self.value(from), self.value(to)),
        }
    }

    /// For a range whose ends belong to it.
    fn closed(&mut self, ends: [f64; 2]) -> String {
        self.stretch(ends, self.span(), ["up to", "from"])
    }

    /// For a range whose ends belong to its neighbours.
    fn open(&mut self, range: &Range, around: [f64; 2]) -> String {
        self.stretch([range.from, range.to], around, ["below", "above"])
    }

    fn span(&self) -> [f64; 2] {
        [self.band.axis.low, self.band.axis.high]
    }
}

impl Band {
    /// As "beatable from 2.5 tiles, tight below 2.7, now 3".
    pub fn summary(&self) -> String {
        let axis = &self.axis;
        let now = match axis.present {
            Some(now) if now.is_finite() && axis.value.text != "auto" => axis.number(now),
            Some(_) => axis.value.text.clone(),
            None => return self.extent(),
        };
        format!("{}, now {now}", self.extent())
    }

    /// The same, without the present value.
    pub fn extent(&self) -> String {
        let mut phrases = Phrases {
            band: self,
            has_unit: false,
        };
        let span = phrases.span();
        let mut clauses = Vec::new();
        let arrives = |range: &Range| range.status().arrives();
        let runs = self
            .ranges
            .chunk_by(|one, next| arrives(one) == arrives(next));
        for run in runs.filter(|run| arrives(&run[0])) {
            let ends = [run[0].from, run[run.len() - 1].to];
            let word = match (clauses.is_empty(), run[0].status()) {
                (false, _) => "and",
                (true, Status::Passed) => Status::Passed.word(),
                (true, _) => Status::Found.word(),
            };
            clauses.push(format!("{word} {}", phrases.closed(ends)));
            for tight in run.iter().filter(|it| it.status() == Status::Tight) {
                clauses.push(match run.len() {
                    1 => "but tight".to_owned(),
                    _ => format!("tight {}", phrases.open(tight, ends)),
                });
            }
        }
        // Beside a yes, all that goes unsaid is a no.
        let is_no = |status| matches!(status, Status::Exhausted | Status::Failed);
        let has_yes = !clauses.is_empty();
        for run in self
            .ranges
            .chunk_by(|one, next| one.status() == next.status())
        {
            let status = run[0].status();
            let range = Range {
                to: run[run.len() - 1].to,
                ..run[0].clone()
            };
            let goes_unsaid =
                status.arrives() || (has_yes && is_no(status)) || self.is_only_zero(&range);
            if !goes_unsaid {
                clauses.push(format!("{} {}", status.word(), phrases.open(&range, span)));
            }
        }
        clauses.join(", ")
    }

    /// Sliders start at zero, where nobody needs to be told that there is no jump.
    fn is_only_zero(&self, range: &Range) -> bool {
        range.status() == Status::Invalid
            && range.at == 0.0
            && range.from == 0.0
            && self.ranges.len() > 1
    }

    /// A line for each range that fails a test or is invalid, which says why.
    pub fn reasons(&self) -> Vec<String> {
        let reason = |range: &Range| {
            let mut phrases = Phrases {
                band: self,
                has_unit: false,
            };
            let why = match (&range.finding.error, &range.finding.failing[..]) {
                _ if self.is_only_zero(range) => return None,
                (Some(error), _) => error.message().to_owned(),
                (None, []) => return None,
                (None, [name]) => format!("\"{name}\" fails"),
                (None, names) => format!("\"{}\" fail", names.join("\", \"")),
            };
            Some(format!("{}: {why}", phrases.open(range, phrases.span())))
        };
        self.ranges.iter().filter_map(reason).collect()
    }
}
