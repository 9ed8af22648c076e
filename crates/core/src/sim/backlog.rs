/// A queue that is filled, used up, and only then filled again. In wasm built for size it is much cheaper than a
/// `VecDeque`, and every record passes through two of them.
#[derive(Clone)]
pub struct Backlog<T> {
    items: Vec<T>,
    next: usize,
}

impl<T> Default for Backlog<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> From<Vec<T>> for Backlog<T> {
    fn from(items: Vec<T>) -> Self {
        Self { items, next: 0 }
    }
}

impl<T> Backlog<T> {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        self.items.push(item);
    }

    #[inline(always)]
    pub fn front(&mut self) -> Option<&mut T> {
        self.items.get_mut(self.next)
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.next += 1;
        if self.next == self.items.len() {
            self.items.clear();
            self.next = 0;
        }
    }

    pub fn waiting(&self) -> &[T] {
        &self.items[self.next..]
    }
}
