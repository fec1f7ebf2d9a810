package edits;

import static java.util.stream.Collectors.toSet;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A compiled project, which judges an edit in two steps.
 *
 * <p>First it compiles the edited files, with the methods that differ or that spell a word which has
 * come or gone outside them. If their classes then differ, it compiles each file that spells the name
 * of such a class or member, with the methods that do, and each file with a class below one.
 */
final class Project {
    /** What other files can see of a class or of one of its members. */
    private record Declared(String owner, String name, String details) {}

    private final Javac javac;
    private final Map<String, String> texts;
    private final List<Javac.Compiled> classes;
    private final Map<String, Methods> parsed = new HashMap<>();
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
        var edited = new TreeMap<String, Methods>();
        changes.forEach((path, text) -> edited.put(path, javac.parse(path, text)));
        var needed = new TreeMap<String, String>();
        edited.forEach((path, methods) -> needed.put(path, neededOf(methods, original(path))));
        var known = new ArrayList<>(classes);
        known.removeIf(it -> changes.containsKey(it.source()));
        Javac.Result result = javac.compile(needed, known);
        if (!result.errors().isEmpty()) {
            return result.errors();
        }
        Set<Declared> before = declared(classes.stream().filter(it -> changes.containsKey(it.source())).toList());
        Set<Declared> after = declared(result.classes());
        var differences = Stream.concat(before.stream(), after.stream())
                .filter(it -> !before.contains(it) || !after.contains(it))
                .toList();
        Map<String, String> dependants = dependants(differences, edited);
        known.addAll(result.classes());
        known.removeIf(it -> dependants.containsKey(it.source()));
        return javac.compile(dependants, known).errors();
    }

    private Methods original(String path) {
        return parsed.computeIfAbsent(path, it -> javac.parse(it, texts.getOrDefault(it, "")));
    }

    private static String neededOf(Methods edited, Methods original) {
        Map<String, Long> before = original.outerWords();
        Map<String, Long> after = edited.outerWords();
        Set<String> words = Stream.concat(before.keySet().stream(), after.keySet().stream())
                .filter(word -> !Objects.equals(before.get(word), after.get(word)))
                .collect(toSet());
        Set<String> unchanged = original.all().stream().map(original::textOf).collect(toSet());
        return edited.keeping(method -> !unchanged.contains(method) || Methods.mentions(method, words));
    }

    private Map<String, String> dependants(List<Declared> differences, Map<String, Methods> edited) {
        Set<String> names = differences.stream().map(Declared::name).collect(toSet());
        Set<String> owners = differences.stream().map(Declared::owner).collect(toSet());
        Set<String> below = classes.stream()
                .filter(it -> isBelow(it.name().replace('.', '/'), owners))
                .map(Javac.Compiled::source)
                .collect(toSet());
        var all = new TreeMap<>(texts);
        edited.forEach((path, methods) -> all.put(path, methods.text()));
        var found = new TreeMap<String, String>();
        all.forEach((path, text) -> {
            if (below.contains(path) || Methods.mentions(text, names)) {
                Methods methods = edited.containsKey(path) ? edited.get(path) : original(path);
                found.put(path, methods.keeping(method -> Methods.mentions(method, names)));
            }
        });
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
        if ((flags & ClassFile.ACC_SYNTHETIC) == 0 && !name.equals("<clinit>")) {
            found.add(new Declared(owner, name, type + flags));
        }
    }
}
