package oracle;

import com.sun.tools.classfile.AccessFlags;
import com.sun.tools.classfile.Attribute;
import com.sun.tools.classfile.ClassFile;
import com.sun.tools.classfile.Code_attribute;
import com.sun.tools.classfile.ConstantPool;
import com.sun.tools.classfile.ConstantPoolException;
import com.sun.tools.classfile.Instruction;
import com.sun.tools.classfile.Opcode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import oracle.Protocol.Field;
import oracle.Protocol.FieldAccess;
import oracle.Protocol.GeneratedClass;
import oracle.Protocol.Method;
import oracle.Protocol.Position;

/** Reads field tables and frames out of class files. */
final class ClassFiles {
    private static final Set<Opcode> FIELD_OPCODES = EnumSet.of(Opcode.GETFIELD, Opcode.PUTFIELD, Opcode.GETSTATIC, Opcode.PUTSTATIC);

    private ClassFiles() {}

    static GeneratedClass describe(String name, Position at, byte[] bytes) {
        try {
            ClassFile file = ClassFile.read(new ByteArrayInputStream(bytes));
            ConstantPool pool = file.constant_pool;
            List<Field> fields = new ArrayList<>();
            for (var field : file.fields) {
                fields.add(new Field(field.getName(pool), field.descriptor.getValue(pool), isSynthetic(field.access_flags)));
            }
            List<Method> methods = new ArrayList<>();
            for (var method : file.methods) {
                Code_attribute code = (Code_attribute) method.attributes.get(Attribute.Code);
                methods.add(new Method(method.getName(pool), method.descriptor.getValue(pool), code == null ? null : code.max_locals,
                        isSynthetic(method.access_flags), code == null ? List.of() : fieldAccesses(code, pool)));
            }
            return new GeneratedClass(name, at, fields, methods);
        } catch (IOException | ConstantPoolException exception) {
            throw new IllegalStateException("cannot read the class file of " + name, exception);
        }
    }

    private static boolean isSynthetic(AccessFlags flags) {
        return flags.is(AccessFlags.ACC_SYNTHETIC);
    }

    private static List<FieldAccess> fieldAccesses(Code_attribute code, ConstantPool pool) throws ConstantPoolException {
        List<FieldAccess> accesses = new ArrayList<>();
        for (Instruction instruction : code.getInstructions()) {
            if (FIELD_OPCODES.contains(instruction.getOpcode())) {
                var field = (ConstantPool.CPRefInfo) pool.get(instruction.getUnsignedShort(1));
                accesses.add(new FieldAccess(
                        instruction.getMnemonic(), field.getClassName().replace('/', '.'), field.getNameAndTypeInfo().getName()));
            }
        }
        return accesses;
    }
}
