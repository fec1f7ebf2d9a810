//! What the verifier knows at an instruction, and the `StackMapTable` that tells it (JVMS 4.7.4).

use smallvec::SmallVec;

use super::{Name, Pool, Position, Put};

/// The type of a slot (JVMS 4.10.1.2). `boolean`, `byte`, `char` and `short` are `Integer`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum VerificationType {
    /// No value, or the second half of a `long` or a `double`.
    Top,
    Integer,
    Float,
    Double,
    Long,
    Null,
    UninitializedThis,
    Object(Name),
    /// What the `new` there made, until its constructor is called.
    Uninitialized(Position),
}

impl VerificationType {
    /// The type of a value with this descriptor.
    pub fn of(descriptor: &str, pool: &mut Pool) -> Self {
        match descriptor.as_bytes().first() {
            Some(b'L') => Self::Object(pool.name(descriptor[1..].trim_end_matches(';'))),
            Some(b'[') => Self::Object(pool.name(descriptor)),
            Some(b'J') => Self::Long,
            Some(b'D') => Self::Double,
            Some(b'F') => Self::Float,
            _ => Self::Integer,
        }
    }

    /// Whether it takes two slots.
    pub fn is_wide(self) -> bool {
        matches!(self, Self::Long | Self::Double)
    }

    /// Its place in a family of opcodes, for [`crate::Op::plus`].
    pub fn family(self) -> u8 {
        match self {
            Self::Integer => 0,
            Self::Long => 1,
            Self::Float => 2,
            Self::Double => 3,
            _ => 4,
        }
    }

    fn write(self, pool: &mut Pool, offsets: &[u32], bytes: &mut Vec<u8>) {
        let (tag, operand) = match self {
            Self::Top => (0, None),
            Self::Integer => (1, None),
            Self::Float => (2, None),
            Self::Double => (3, None),
            Self::Long => (4, None),
            Self::Null => (5, None),
            Self::UninitializedThis => (6, None),
            Self::Object(name) => (7, Some(pool.class_of(name))),
            Self::Uninitialized(new) => (8, Some(offsets[new.index()] as u16)),
        };
        bytes.push(tag);
        operand.into_iter().for_each(|operand| bytes.put_u16(operand));
    }
}

/// A set of a body's variables. They are numbered as declared, so two in one slot stay apart. Few
/// are in scope at once, so it keeps only the words that have a bit, each after its index.
#[derive(Clone, Debug, Default)]
pub(super) struct VariableSet(SmallVec<[(usize, u64); 2]>);

impl VariableSet {
    fn find(&self, index: usize) -> Result<usize, usize> {
        self.0.binary_search_by_key(&index, |it| it.0)
    }

    fn word(&self, index: usize) -> u64 {
        self.find(index).map_or(0, |at| self.0[at].1)
    }

    pub(super) fn contains(&self, variable: usize) -> bool {
        self.word(variable / 64) >> (variable % 64) & 1 == 1
    }

    pub(super) fn set(&mut self, variable: usize, is_in: bool) {
        let (index, bit) = (variable / 64, 1 << (variable % 64));
        match self.find(index) {
            Ok(at) if is_in => self.0[at].1 |= bit,
            Ok(at) if self.0[at].1 == bit => _ = self.0.remove(at),
            Ok(at) => self.0[at].1 &= !bit,
            Err(at) if is_in => self.0.insert(at, (index, bit)),
            Err(_) => {}
        }
    }

    pub(super) fn intersect(&mut self, other: &Self) {
        self.0.retain(|(index, word)| {
            *word &= other.word(*index);
            *word != 0
        });
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flat_map(|&(index, word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| index * 64 + rest.trailing_zeros() as usize)
        })
    }
}

/// Which variables have values at some point of a body, and what is on the stack.
#[derive(Clone, Debug, Default)]
pub struct State {
    pub(super) assigned: VariableSet,
    /// One entry for each slot.
    pub(super) stack: SmallVec<[VerificationType; 4]>,
    /// Whether this is a constructor that has not called another yet.
    pub(super) is_before_super: bool,
}

impl State {
    /// Keeps what also holds in `other`. It fails if only a class hierarchy could tell.
    pub(super) fn join(&mut self, other: &Self, pool: &Pool) -> bool {
        use VerificationType::{Null, Object};
        self.assigned.intersect(&other.assigned);
        let is_root = |name| pool.text(name) == "java/lang/Object";
        self.stack.len() == other.stack.len()
            && self.stack.iter_mut().zip(&other.stack).all(|(ours, &theirs)| {
                match (*ours, theirs) {
                    (ours, theirs) if ours == theirs => {}
                    (Object(_), Null) => {}
                    (Null, Object(_)) => *ours = theirs,
                    (Object(name), Object(_)) if is_root(name) => {}
                    (Object(_), Object(name)) if is_root(name) => *ours = theirs,
                    _ => return false,
                }
                true
            })
    }
}

/// Appends a frame in its shortest form. `previous` and `locals` have one entry for each value.
pub(super) fn write_frame(
    delta: u16,
    [previous, locals, stack]: [&[VerificationType]; 3],
    pool: &mut Pool,
    offsets: &[u32],
    bytes: &mut Vec<u8>,
) {
    let mut types = |bytes: &mut Vec<u8>, types: &[VerificationType]| {
        types.iter().for_each(|ty| ty.write(pool, offsets, bytes));
    };
    let shared = previous.len().min(locals.len());
    let growth = locals.len() as isize - previous.len() as isize;
    match (previous[..shared] == locals[..shared], growth, stack.len()) {
        (true, 0, 0 | 1) if delta < 64 => bytes.push(delta as u8 + 64 * stack.len() as u8),
        (true, 0, 1) => {
            bytes.push(247);
            bytes.put_u16(delta);
        }
        (true, -3..=3, 0) => {
            bytes.push((251 + growth) as u8);
            bytes.put_u16(delta);
            types(bytes, &locals[shared..]);
        }
        _ => {
            bytes.push(255);
            bytes.put_u16(delta);
            bytes.put_u16(locals.len() as u16);
            types(bytes, locals);
            bytes.put_u16(stack.len() as u16);
        }
    }
    types(bytes, stack);
}
