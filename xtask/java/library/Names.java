package library;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Spells types and parameters inside one class's stub. */
final class Names {
    private final PackageElement home;
    private final PackageElement javaLang;
    private final Set<String> memberClasses = new HashSet<>();
    private final Set<String> homeClasses = new HashSet<>();

    Names(Api api, TypeElement place) {
        home = api.elements.getPackageOf(place);
        javaLang = api.elements.getPackageOf(api.object);
        api.classesIn(home).forEach(type -> homeClasses.add(simpleName(type)));
        for (Element scope = place; scope instanceof TypeElement type; scope = scope.getEnclosingElement()) {
            ElementFilter.typesIn(api.elements.getAllMembers(type)).stream()
                    .filter(api::contains)
                    .forEach(member -> memberClasses.add(simpleName(member)));
        }
    }

    String of(TypeMirror type) {
        if (type instanceof ArrayType array) {
            return of(array.getComponentType()) + "[]";
        }
        return type instanceof DeclaredType declared ? of((TypeElement) declared.asElement()) : type.toString();
    }

    String of(TypeElement type) {
        String name = simpleName(type);
        Element owner = type.getEnclosingElement();
        boolean isInScope = owner.equals(home) || owner.equals(javaLang) && !homeClasses.contains(name);
        return isInScope && !memberClasses.contains(name) ? name : type.getQualifiedName().toString();
    }

    String list(List<TypeElement> types) {
        return types.stream().map(this::of).collect(Collectors.joining(", "));
    }

    /** The parameters' own names where the JDK kept them, or else names made from their types. */
    static List<String> parameters(Method method) {
        List<String> declared = method.origin().getParameters().stream().map(Names::simpleName).toList();
        if (declared.stream().noneMatch(name -> name.matches("arg\\d+"))) {
            return declared;
        }
        List<String> stems = method.parameters().stream().map(Names::stem).toList();
        List<String> names = new ArrayList<>();
        for (int index = 0; index < stems.size(); index++) {
            String stem = stems.get(index);
            long ordinal = stems.subList(0, index + 1).stream().filter(stem::equals).count();
            names.add(stems.indexOf(stem) == stems.lastIndexOf(stem) ? stem : stem + ordinal);
        }
        return names;
    }

    /** The last word of the type's name, or its first letter if that word is a keyword. */
    private static String stem(TypeMirror type) {
        String word = lastWord(type);
        return SourceVersion.isKeyword(word) ? word.substring(0, 1) : word;
    }

    private static String lastWord(TypeMirror type) {
        if (type instanceof ArrayType array) {
            String element = lastWord(array.getComponentType());
            return element + (element.endsWith("s") ? "Array" : "s");
        }
        String name = type instanceof DeclaredType declared ? simpleName(declared.asElement()) : type.toString();
        return name.replaceFirst(".*(?=[A-Z][a-z])", "").toLowerCase(Locale.ROOT);
    }

    private static String simpleName(Element element) {
        return element.getSimpleName().toString();
    }
}
