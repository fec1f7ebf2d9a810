package library;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import library.Method.Role;

/** Prints a class as a stub: Java with no generics and no bodies, one member on a line. */
final class StubPrinter {
    private static final String INDENT = "  ";
    private static final Set<Modifier> KEPT_MODIFIERS = EnumSet.of(
            Modifier.PUBLIC, Modifier.PROTECTED, Modifier.ABSTRACT, Modifier.DEFAULT, Modifier.STATIC, Modifier.FINAL);

    private final Api api;
    private final Members members;

    StubPrinter(Api api) {
        this.api = api;
        members = new Members(api);
    }

    /** The compilation unit of a top-level class. */
    String unit(TypeElement type) {
        return "package " + api.elements.getPackageOf(type).getQualifiedName() + ";\n" + String.join("\n", lines(type)) + "\n";
    }

    private List<String> lines(TypeElement type) {
        Names names = new Names(api, type);
        List<String> lines = new ArrayList<>();
        members.fields(type).forEach(field -> lines.add(field(field, names)));
        members.methods(type).values().forEach(method -> lines.add(method(type, method, names)));
        api.classesIn(type).forEach(member -> lines.addAll(lines(member)));
        for (TypeElement hiding : api.hidingClassesIn(type)) {
            String access = hiding.getModifiers().contains(Modifier.PRIVATE) ? "private " : "";
            lines.add(access + "static class " + hiding.getSimpleName() + " {}");
        }
        lines.replaceAll(line -> INDENT + line);
        lines.add(0, header(type, names) + " {");
        lines.add("}");
        return lines;
    }

    private String header(TypeElement type, Names names) {
        Set<Modifier> modifiers = modifiers(type);
        List<TypeElement> supertypes = api.namedSupertypes(type);
        if (type.getKind() != ElementKind.CLASS) {
            modifiers.remove(Modifier.ABSTRACT);
        }
        if (type.getKind().isInterface()) {
            return spell(modifiers) + "interface " + type.getSimpleName() + clause("extends", names.list(supertypes));
        }
        if (type.getKind() == ElementKind.ENUM) {
            modifiers.add(Modifier.FINAL);
        }
        var byKind = supertypes.stream().collect(Collectors.partitioningBy(parent -> parent.getKind().isInterface()));
        return spell(modifiers) + "class " + type.getSimpleName()
                + clause("extends", names.list(byKind.get(false)))
                + clause("implements", names.list(byKind.get(true)));
    }

    private String field(VariableElement field, Names names) {
        Object value = field.getConstantValue();
        return spell(modifiers(field)) + names.of(api.erase(field.asType())) + " " + field.getSimpleName()
                + (value == null ? "" : " = " + literal(value)) + ";";
    }

    private String literal(Object value) {
        if (value instanceof Float || value instanceof Double) {
            String suffix = value instanceof Float ? "f" : "";
            double number = ((Number) value).doubleValue();
            double dividend = Double.isNaN(number) ? 0 : Math.signum(number);
            return Double.isFinite(number) ? value + suffix : dividend + suffix + " / 0.0" + suffix;
        }
        // javac would print a byte or a short with a cast.
        return value instanceof Byte || value instanceof Short ? value.toString() : api.elements.getConstantExpression(value);
    }

    private String method(TypeElement owner, Method method, Names names) {
        ExecutableElement origin = method.origin();
        String head = origin.getKind() == ElementKind.CONSTRUCTOR
                ? owner.getSimpleName().toString()
                : names.of(method.result()) + " " + origin.getSimpleName();
        String thrown = api.erase(origin.getThrownTypes()).stream().map(names::of).distinct().collect(Collectors.joining(", "));
        return (method.role() == Role.BRIDGE ? "@Bridge " : "") + spell(methodModifiers(owner, method))
                + head + "(" + parameters(method, names) + ")" + clause("throws", thrown) + ";";
    }

    private static Set<Modifier> methodModifiers(TypeElement owner, Method method) {
        Set<Modifier> modifiers = modifiers(method.origin());
        if (method.role() != Role.ORDINARY || owner.getKind() == ElementKind.ENUM) {
            modifiers.remove(Modifier.ABSTRACT);
        }
        modifiers.remove(Modifier.DEFAULT);
        if (owner.getKind().isInterface() && !modifiers.contains(Modifier.ABSTRACT) && !modifiers.contains(Modifier.STATIC)) {
            modifiers.add(Modifier.DEFAULT);
        }
        return modifiers;
    }

    private static String parameters(Method method, Names names) {
        List<String> parameterNames = Names.parameters(method);
        List<String> parameters = new ArrayList<>();
        for (int index = 0; index < parameterNames.size(); index++) {
            String type = names.of(method.parameters().get(index));
            if (method.origin().isVarArgs() && index == parameterNames.size() - 1) {
                type = type.replaceFirst("\\[]$", "...");
            }
            parameters.add(type + " " + parameterNames.get(index));
        }
        return String.join(", ", parameters);
    }

    private static Set<Modifier> modifiers(Element element) {
        Set<Modifier> modifiers = EnumSet.copyOf(KEPT_MODIFIERS);
        modifiers.retainAll(element.getModifiers());
        return modifiers;
    }

    private static String spell(Set<Modifier> modifiers) {
        return modifiers.stream().map(modifier -> modifier + " ").collect(Collectors.joining());
    }

    private static String clause(String keyword, String list) {
        return list.isEmpty() ? "" : " " + keyword + " " + list;
    }
}
