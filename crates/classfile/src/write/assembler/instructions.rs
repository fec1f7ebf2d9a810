//! The instructions that neither jump nor name a variable.

use super::Assembler;
use crate::Op;
use crate::write::{Loadable, MemberRef, VerificationType, WriteError};
use crate::write::{slots_of, split_method_descriptor};

impl Assembler<'_> {
    /// An instruction that is only its opcode, other than a load or a store of a variable.
    pub fn op(&mut self, op: Op) {
        if !self.begin() {
            return;
        }
        self.emit(op, []);
        if (Op::dup..=Op::swap).contains(&op) {
            return self.shuffle(op);
        }
        let (pops, pushes) = op.effect();
        let first = self.pop(pops);
        match (pushes, first) {
            (None, _) => {}
            (Some('A'), VerificationType::Object(array)) => {
                match self.pool.text(array).strip_prefix('[').map(str::to_owned) {
                    Some(element) => self.push_descriptor(&element),
                    None => self.fault("`aaload` is given no array"),
                }
            }
            (Some('A' | 'N'), _) => self.push(VerificationType::Null),
            (Some(letter), _) => self.push_descriptor(letter.encode_utf8(&mut [0; 4])),
        }
        if (Op::ireturn..=Op::r#return).contains(&op) || op == Op::athrow {
            self.falls_through = false;
        }
    }

    fn shuffle(&mut self, op: Op) {
        let (copied, skipped) = match op {
            Op::swap => (1, 1),
            _ => {
                let form = op as usize - Op::dup as usize;
                (form / 3 + 1, form % 3)
            }
        };
        let stack = &mut self.state.stack;
        let Some(below) = stack.len().checked_sub(copied + skipped) else {
            return self.fault("an instruction lacks an operand");
        };
        if op != Op::swap {
            (0..copied).for_each(|_| stack.push(stack[stack.len() - copied]));
        }
        stack[below..].rotate_right(copied);
        self.max_stack = self.max_stack.max(stack.len());
    }

    /// Pushes an `int` with the shortest instruction.
    pub fn int(&mut self, value: i32) {
        self.constant(Loadable::Integer(value));
    }

    /// Pushes a constant with the shortest instruction.
    pub fn constant(&mut self, constant: Loadable<'_>) {
        if !self.begin() {
            return;
        }
        let descriptor = match constant {
            Loadable::Integer(_) => "I",
            Loadable::Long(_) => "J",
            Loadable::Float(_) => "F",
            Loadable::Double(_) => "D",
            Loadable::String(_) | Loadable::Utf16(_) => "Ljava/lang/String;",
            Loadable::Class(_) => "Ljava/lang/Class;",
            Loadable::MethodType(_) => "Ljava/lang/invoke/MethodType;",
            Loadable::MethodHandle(..) => "Ljava/lang/invoke/MethodHandle;",
            Loadable::Dynamic { descriptor, .. } => descriptor,
        };
        match constant {
            Loadable::Integer(n @ -1..=5) => self.emit(Op::iconst_m1.plus((n + 1) as u8), []),
            Loadable::Integer(n @ -128..=127) => self.emit(Op::bipush, [n as u8]),
            Loadable::Integer(n @ -32768..=32767) => {
                self.emit(Op::sipush, (n as i16).to_be_bytes())
            }
            Loadable::Long(n @ 0..=1) => self.emit(Op::lconst_0.plus(n as u8), []),
            Loadable::Float(n @ (0.0 | 1.0 | 2.0)) if n.is_sign_positive() => {
                self.emit(Op::fconst_0.plus(n as u8), []);
            }
            Loadable::Double(n @ (0.0 | 1.0)) if n.is_sign_positive() => {
                self.emit(Op::dconst_0.plus(n as u8), []);
            }
            _ => match (slots_of(descriptor), self.pool.constant(constant).to_be_bytes()) {
                (2, index) => self.emit(Op::ldc2_w, index),
                (_, [0, index]) => self.emit(Op::ldc, [index]),
                (_, index) => self.emit(Op::ldc_w, index),
            },
        }
        self.push_descriptor(descriptor);
    }

    /// `getstatic`, `putstatic`, `getfield` or `putfield`.
    pub fn field(&mut self, op: Op, owner: &str, name: &str, descriptor: &str) {
        if !self.begin() {
            return;
        }
        let index = self.pool.member(MemberRef { owner, name, descriptor, in_interface: false });
        self.emit(op, index.to_be_bytes());
        let receiver = usize::from(matches!(op, Op::getfield | Op::putfield));
        if matches!(op, Op::getstatic | Op::getfield) {
            self.pop(receiver);
            self.push_descriptor(descriptor);
        } else {
            self.pop(receiver + slots_of(descriptor));
        }
    }

    /// `invokevirtual`, `invokespecial`, `invokestatic` or `invokeinterface`.
    pub fn invoke(&mut self, op: Op, method: MemberRef<'_>) {
        if !self.begin() {
            return;
        }
        let [high, low] = self.pool.member(method).to_be_bytes();
        let (parameters, result) = split_method_descriptor(method.descriptor);
        let slots = parameters.map(slots_of).sum::<usize>() + usize::from(op != Op::invokestatic);
        match op {
            Op::invokeinterface => self.emit(op, [high, low, slots as u8, 0]),
            _ => self.emit(op, [high, low]),
        }
        let receiver = self.pop(slots);
        if method.name == "<init>" {
            let class = match (receiver, self.constructed) {
                (VerificationType::UninitializedThis, Some(class)) => {
                    self.state.is_before_super = false;
                    class
                }
                _ => self.pool.name(method.owner),
            };
            for ty in self.state.stack.iter_mut().filter(|ty| **ty == receiver) {
                *ty = VerificationType::Object(class);
            }
        }
        self.push_descriptor(result);
    }

    /// `invokedynamic`, linked by the static method `bootstrap` with these `arguments`.
    pub fn invoke_dynamic(
        &mut self,
        bootstrap: MemberRef<'_>,
        arguments: &[Loadable<'_>],
        name: &str,
        descriptor: &str,
    ) {
        if !self.begin() {
            return;
        }
        let bootstrap = self.pool.bootstrap(bootstrap, arguments);
        let [high, low] = self.pool.call_site(bootstrap, name, descriptor).to_be_bytes();
        self.emit(Op::invokedynamic, [high, low, 0, 0]);
        let (parameters, result) = split_method_descriptor(descriptor);
        self.pop(parameters.map(slots_of).sum());
        self.push_descriptor(result);
    }

    /// `new`, `checkcast` or `instanceof`.
    pub fn class_op(&mut self, op: Op, class: &str) {
        if !self.begin() {
            return;
        }
        let (here, index) = (self.end(), self.pool.class(class));
        self.emit(op, index.to_be_bytes());
        self.pop(usize::from(op != Op::new));
        match op {
            Op::new => self.push(VerificationType::Uninitialized(here)),
            Op::checkcast => self.push_class(class),
            _ => self.push(VerificationType::Integer),
        }
    }

    /// Makes an array with the descriptor `array`, from so many lengths on the stack.
    pub fn new_array(&mut self, array: &str, lengths: usize) {
        if !self.begin() {
            return;
        }
        if array.bytes().take_while(|&byte| byte == b'[').count() > 255 {
            self.error.get_or_insert(WriteError::TooManyDimensions);
        }
        let element = array.get(1..).unwrap_or_default();
        if lengths > 1 {
            let [high, low] = self.pool.class(array).to_be_bytes();
            self.emit(Op::multianewarray, [high, low, lengths as u8]);
        } else if let VerificationType::Object(class) = VerificationType::of(element, self.pool) {
            let index = self.pool.class_of(class);
            self.emit(Op::anewarray, index.to_be_bytes());
        } else {
            self.emit(Op::newarray, [4 + "ZCFDBSIJ".find(element).unwrap_or_default() as u8]);
        }
        self.pop(lengths);
        self.push_class(array);
    }
}
