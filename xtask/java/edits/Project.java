package edits;

import static java.util.stream.Collectors.joining;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A compiled project. To judge an edit it compiles the edited files, and then only those that can see
 * a difference in their classes: a file that spells the name of a class or member that differs, or
 * that has a class below one in which a member does.
 */
final class Project {
    /** What other files can see of a class or of one of its members. */
    private record Declared(String owner, String name, String details) {}

    private final Javac javac;
    private final Map<String, String> texts;
    private final List<Javac.Compiled> classes;
    private final Map<String, List<String>> supertypes = new HashMap<>();

    Project(Javac javac, Map<String, String> texts, List<Javac.Compiled> classes) {
        this.javac = javac;
        this.texts = texts;
        this.classes = classes;
        for (var compiled : classes) {
            ClassModel model = ClassFile.of().parse(compiled.bytes());
            var above = Stream.concat(model.superclass().stream(), model.interfaces().stream());
            supertypes.put(model.thisClass().asInternalName(), above.map(ClassEntry::asInternalName).toList());
        }
    }

    String errorsAfter(Map<String, String> changes) {
        var kept = new ArrayList<>(classes);
        kept.removeIf(it -> changes.containsKey(it.source()));
        Javac.Result edited = javac.compile(changes, kept);
        if (!edited.errors().isEmpty()) {
            return edited.errors();
        }
        Set<Declared> before = declared(classes.stream().filter(it -> changes.containsKey(it.source())).toList());
        Set<Declared> after = declared(edited.classes());
        var differences = Stream.concat(before.stream(), after.stream())
                .filter(it -> !before.contains(it) || !after.contains(it))
                .toList();
        Map<String, String> dependants = dependants(differences);
        dependants.keySet().removeAll(changes.keySet());
        kept.removeIf(it -> dependants.containsKey(it.source()));
        kept.addAll(edited.classes());
        return javac.compile(dependants, kept).errors();
    }

    private Map<String, String> dependants(List<Declared> differences) {
        var found = new TreeMap<String, String>();
        if (differences.isEmpty()) {
            return found;
        }
        String names = differences.stream().map(it -> Pattern.quote(it.name())).distinct().collect(joining("|"));
        Pattern mention = Pattern.compile("\\b(?:" + names + ")\\b");
        texts.forEach((path, text) -> {
            if (mention.matcher(text).find()) {
                found.put(path, text);
            }
        });
        var owners = new HashSet<>(differences.stream().map(Declared::owner).toList());
        for (var compiled : classes) {
            if (isBelow(compiled.name().replace('.', '/'), owners)) {
                found.put(compiled.source(), texts.get(compiled.source()));
            }
        }
        return found;
    }

    private boolean isBelow(String name, Set<String> owners) {
        return owners.contains(name)
                || supertypes.getOrDefault(name, List.of()).stream().anyMatch(it -> isBelow(it, owners));
    }

    /** A private member counts too, as it may hide one that is inherited. */
    private static Set<Declared> declared(List<Javac.Compiled> classes) {
        var found = new HashSet<Declared>();
        for (var compiled : classes) {
            ClassModel model = ClassFile.of().parse(compiled.bytes());
            if (model.findAttribute(Attributes.enclosingMethod()).isPresent()) {
                continue;
            }
            String owner = model.thisClass().asInternalName();
            String simple = owner.replaceAll(".*[/$]", "");
            found.add(new Declared(owner, simple, "class " + model.flags().flagsMask()));
            for (var field : model.fields()) {
                add(found, owner, field.fieldName().stringValue(), field.fieldType().stringValue(), field.flags().flagsMask());
            }
            for (var method : model.methods()) {
                String name = method.methodName().stringValue();
                var thrown = method.findAttribute(Attributes.exceptions()).stream().flatMap(it -> it.exceptions().stream());
                String type = method.methodType().stringValue() + thrown.map(ClassEntry::asInternalName).toList();
                add(found, owner, name.equals("<init>") ? simple : name, type, method.flags().flagsMask());
            }
        }
        return found;
    }

    private static void add(Set<Declared> found, String owner, String name, String type, int flags) {
        if ((flags & ClassFile.ACC_SYNTHETIC) == 0) {
            found.add(new Declared(owner, name, type + flags));
        }
    }
}
