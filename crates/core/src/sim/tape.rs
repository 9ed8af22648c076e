use std::ops::Index;
use std::rc::Rc;

const CHUNK: usize = 256;

/// A list that only grows. Clones share what is full, which keeps checkpoints small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tape<T> {
    full: Vec<Rc<[T]>>,
    tail: Vec<T>,
}

impl<T> Default for Tape<T> {
    fn default() -> Self {
        Self { full: Vec::new(), tail: Vec::new() }
    }
}

impl<T> Tape<T> {
    #[inline(always)]
    pub(super) fn push(&mut self, item: T) {
        self.tail.push(item);
        if self.tail.len() == CHUNK {
            self.seal();
        }
    }

    fn seal(&mut self) {
        self.full.push(self.tail.drain(..).collect());
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.full.len() * CHUNK + self.tail.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.full.iter().flat_map(|chunk| chunk.iter()).chain(&self.tail)
    }
}

impl<T> Index<usize> for Tape<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        match self.full.get(index / CHUNK) {
            Some(chunk) => &chunk[index % CHUNK],
            None => &self.tail[index - self.full.len() * CHUNK],
        }
    }
}
