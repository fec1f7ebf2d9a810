package oracle;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.reflect.AccessFlag;
import java.util.List;
import java.util.Locale;
import oracle.Protocol.Field;
import oracle.Protocol.FieldAccess;
import oracle.Protocol.GeneratedClass;
import oracle.Protocol.Method;
import oracle.Protocol.Place;

/** Reads field tables and frames out of class files. */
final class ClassFiles {
    private ClassFiles() {}

    static GeneratedClass describe(String name, Place at, byte[] bytes) {
        ClassModel file = ClassFile.of().parse(bytes);
        List<Field> fields = file.fields().stream()
                .map(field -> new Field(field.fieldName().stringValue(), field.flags().has(AccessFlag.SYNTHETIC)))
                .toList();
        return new GeneratedClass(name, at, fields, file.methods().stream().map(ClassFiles::describe).toList());
    }

    private static Method describe(MethodModel method) {
        String name = method.methodName().stringValue();
        boolean isAdded = method.flags().has(AccessFlag.SYNTHETIC);
        if (!(method.code().orElse(null) instanceof CodeAttribute code)) {
            return new Method(name, null, isAdded, List.of());
        }
        List<FieldAccess> accesses = code.elementStream()
                .filter(FieldInstruction.class::isInstance)
                .map(element -> describe((FieldInstruction) element))
                .toList();
        return new Method(name, code.maxLocals(), isAdded, accesses);
    }

    private static FieldAccess describe(FieldInstruction access) {
        return new FieldAccess(access.opcode().name().toLowerCase(Locale.ROOT), access.owner().asInternalName().replace('/', '.'),
                access.name().stringValue());
    }
}
