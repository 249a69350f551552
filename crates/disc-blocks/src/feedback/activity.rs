//! The variables by how often they were in recent conflicts (VSIDS), as a heap.

const ABSENT: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Activity {
    scores: Vec<f64>,
    /// What a bump adds, less 1.
    growth: f64,
    heap: Vec<u32>,
    places: Vec<u32>,
}

impl Activity {
    pub(super) fn add_variable(&mut self) {
        self.scores.push(0.0);
        self.places.push(ABSENT);
        self.offer(self.scores.len() - 1);
    }

    #[inline]
    pub(super) fn offer(&mut self, variable: usize) {
        if self.places[variable] == ABSENT {
            self.heap.push(0);
            self.raise(variable, self.heap.len() - 1);
        }
    }

    #[inline]
    pub(super) fn bump(&mut self, variable: usize) {
        self.scores[variable] += 1.0 + self.growth;
        if self.places[variable] != ABSENT {
            self.raise(variable, self.places[variable] as usize);
        }
    }

    pub(super) fn decay(&mut self) {
        self.growth = (1.0 + self.growth) / 0.95 - 1.0;
        if self.growth > 1e100 {
            self.scores.iter_mut().for_each(|score| *score /= 1e100);
            self.growth /= 1e100;
        }
    }

    /// Takes out variables until one is open.
    pub(super) fn best(&mut self, is_open: impl Fn(usize) -> bool) -> Option<usize> {
        loop {
            let (best, last) = (*self.heap.first()? as usize, self.heap.pop()? as usize);
            if !self.heap.is_empty() {
                self.lower(last);
            }
            self.places[best] = ABSENT;
            if is_open(best) {
                return Some(best);
            }
        }
    }

    fn score_at(&self, place: usize) -> f64 {
        self.scores[self.heap[place] as usize]
    }

    fn put(&mut self, variable: usize, place: usize) {
        (self.heap[place], self.places[variable]) = (variable as u32, place as u32);
    }

    fn raise(&mut self, variable: usize, mut place: usize) {
        while place > 0 && self.score_at((place - 1) / 2) < self.scores[variable] {
            self.put(self.heap[(place - 1) / 2] as usize, place);
            place = (place - 1) / 2;
        }
        self.put(variable, place);
    }

    /// Puts a variable at the top, and lets it sink.
    fn lower(&mut self, variable: usize) {
        let mut place = 0;
        while 2 * place + 1 < self.heap.len() {
            let left = 2 * place + 1;
            let child = left
                + usize::from(
                    left + 1 < self.heap.len() && self.score_at(left + 1) > self.score_at(left),
                );
            if self.score_at(child) <= self.scores[variable] {
                break;
            }
            self.put(self.heap[child] as usize, place);
            place = child;
        }
        self.put(variable, place);
    }
}
