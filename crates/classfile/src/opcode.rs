//! The instruction set (JVMS 6.5).

macro_rules! opcodes {
    ($($name:ident $(($pops:literal $(, $pushes:literal)?))?)*) => {
        /// An opcode, by its mnemonic. `op as u8` is its number.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(missing_docs, non_camel_case_types)]
        #[repr(u8)]
        pub enum Op { $($name),* }

        const OPCODES: &[(Op, &str, u8, &[char])] =
            &[$((Op::$name, stringify!($name), 0 $(+ $pops)?, &[$($($pushes)?)?])),*];
    };
}

// In the order of their numbers. Where the effect on the stack is fixed, the brackets give the
// slots popped and the descriptor of what is pushed, with `N` for null and `A` for an element.
opcodes! {
    nop(0) aconst_null(0, 'N') iconst_m1(0, 'I') iconst_0(0, 'I') iconst_1(0, 'I') iconst_2(0, 'I')
    iconst_3(0, 'I') iconst_4(0, 'I') iconst_5(0, 'I') lconst_0(0, 'J') lconst_1(0, 'J')
    fconst_0(0, 'F') fconst_1(0, 'F') fconst_2(0, 'F') dconst_0(0, 'D') dconst_1(0, 'D') bipush
    sipush ldc ldc_w ldc2_w iload lload fload dload aload iload_0 iload_1 iload_2 iload_3 lload_0
    lload_1 lload_2 lload_3 fload_0 fload_1 fload_2 fload_3 dload_0 dload_1 dload_2 dload_3 aload_0
    aload_1 aload_2 aload_3 iaload(2, 'I') laload(2, 'J') faload(2, 'F') daload(2, 'D')
    aaload(2, 'A') baload(2, 'I') caload(2, 'I') saload(2, 'I') istore lstore fstore dstore astore
    istore_0 istore_1 istore_2 istore_3 lstore_0 lstore_1 lstore_2 lstore_3 fstore_0 fstore_1
    fstore_2 fstore_3 dstore_0 dstore_1 dstore_2 dstore_3 astore_0 astore_1 astore_2 astore_3
    iastore(3) lastore(4) fastore(3) dastore(4) aastore(3) bastore(3) castore(3) sastore(3) pop(1)
    pop2(2) dup dup_x1 dup_x2 dup2 dup2_x1 dup2_x2 swap iadd(2, 'I') ladd(4, 'J') fadd(2, 'F')
    dadd(4, 'D') isub(2, 'I') lsub(4, 'J') fsub(2, 'F') dsub(4, 'D') imul(2, 'I') lmul(4, 'J')
    fmul(2, 'F') dmul(4, 'D') idiv(2, 'I') ldiv(4, 'J') fdiv(2, 'F') ddiv(4, 'D') irem(2, 'I')
    lrem(4, 'J') frem(2, 'F') drem(4, 'D') ineg(1, 'I') lneg(2, 'J') fneg(1, 'F') dneg(2, 'D')
    ishl(2, 'I') lshl(3, 'J') ishr(2, 'I') lshr(3, 'J') iushr(2, 'I') lushr(3, 'J') iand(2, 'I')
    land(4, 'J') ior(2, 'I') lor(4, 'J') ixor(2, 'I') lxor(4, 'J') iinc i2l(1, 'J') i2f(1, 'F')
    i2d(1, 'D') l2i(2, 'I') l2f(2, 'F') l2d(2, 'D') f2i(1, 'I') f2l(1, 'J') f2d(1, 'D') d2i(2, 'I')
    d2l(2, 'J') d2f(2, 'F') i2b(1, 'I') i2c(1, 'I') i2s(1, 'I') lcmp(4, 'I') fcmpl(2, 'I')
    fcmpg(2, 'I') dcmpl(4, 'I') dcmpg(4, 'I') ifeq(1) ifne(1) iflt(1) ifge(1) ifgt(1) ifle(1)
    if_icmpeq(2) if_icmpne(2) if_icmplt(2) if_icmpge(2) if_icmpgt(2) if_icmple(2) if_acmpeq(2)
    if_acmpne(2) goto jsr ret tableswitch lookupswitch ireturn(1) lreturn(2) freturn(1) dreturn(2)
    areturn(1) r#return(0) getstatic putstatic getfield putfield invokevirtual invokespecial
    invokestatic invokeinterface invokedynamic new newarray anewarray arraylength(1, 'I') athrow(1)
    checkcast instanceof monitorenter(1) monitorexit(1) wide multianewarray ifnull(1) ifnonnull(1)
    goto_w jsr_w
}

impl Op {
    /// The opcode with this number.
    pub fn from_number(number: u8) -> Option<Self> {
        OPCODES.get(usize::from(number)).map(|row| row.0)
    }

    /// Its name in the JVMS.
    pub fn mnemonic(self) -> &'static str {
        OPCODES[self as usize].1.trim_start_matches("r#")
    }

    /// The opcode `distance` places on. Families run `i`, `l`, `f`, `d`, `a`: `iadd.plus(1)` is `ladd`.
    pub fn plus(self, distance: u8) -> Self {
        OPCODES[self as usize + usize::from(distance)].0
    }

    /// The conditional jump that is taken exactly when this one is not.
    pub fn negated(self) -> Self {
        match self {
            Self::ifnull => Self::ifnonnull,
            Self::ifnonnull => Self::ifnull,
            _ => Self::ifeq.plus((self as u8 - Self::ifeq as u8) ^ 1),
        }
    }

    pub(crate) fn effect(self) -> (usize, Option<char>) {
        let (_, _, pops, pushes) = OPCODES[self as usize];
        (pops.into(), pushes.first().copied())
    }
}
