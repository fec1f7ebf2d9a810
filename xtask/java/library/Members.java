package library;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import library.Method.Role;

/** Chooses a stub's members, so that Java's rules without generics give javac's answers. */
final class Members {
    private final Api api;
    private final Map<TypeElement, Map<String, Method>> methodsByClass = new HashMap<>();

    Members(Api api) {
        this.api = api;
    }

    /** The fields that a class declares or has from folded supertypes, sorted by name. */
    Collection<VariableElement> fields(TypeElement type) {
        Map<String, VariableElement> fields = new TreeMap<>();
        Stream.concat(Stream.of(type), api.foldedSupertypes(type).stream())
                .flatMap(owner -> ElementFilter.fieldsIn(visibleMembers(owner)).stream())
                .forEach(field -> fields.putIfAbsent(field.getSimpleName().toString(), field));
        return fields.values();
    }

    /** A class's constructors and methods, sorted by signature. */
    Map<String, Method> methods(TypeElement type) {
        Map<String, Method> methods = methodsByClass.get(type);
        if (methods == null) {
            methods = new TreeMap<>();
            for (Element member : visibleMembers(type)) {
                if (member instanceof ExecutableElement declared) {
                    add(methods, asDeclared(declared));
                }
            }
            addFolded(type, methods);
            addBridges(type, methods);
            methodsByClass.put(type, methods);
        }
        return methods;
    }

    private void addFolded(TypeElement type, Map<String, Method> methods) {
        List<ExecutableElement> inherited = inheritedMethods(type, parent -> true);
        for (ExecutableElement folded : inheritedMethods(type, api.foldedSupertypes(type)::contains)) {
            if (inherited.stream().noneMatch(other -> api.elements.overrides(other, folded, type))) {
                add(methods, asMemberOf(type, folded));
            }
        }
    }

    /** Handles each inherited method whose parameter types change under the class's type arguments. */
    private void addBridges(TypeElement type, Map<String, Method> methods) {
        boolean isGeneric = !type.getTypeParameters().isEmpty();
        List<ExecutableElement> inherited = inheritedMethods(type, api::contains);
        for (ExecutableElement method : inherited) {
            Method erased = asDeclared(method);
            Method specialised = new Method(method, asMemberOf(type, method).parameters(), erased.result(), Role.ORDINARY);
            if (specialised.signature().equals(erased.signature())) {
                continue;
            }
            Method overrider = methods.get(specialised.signature());
            if (isGeneric) {
                // SL uses a generic class raw. There javac lets a call reach the overridden method too,
                // except that it never looks for an interface's abstract methods in a concrete class.
                boolean hasBody = inherited.stream()
                        .filter(other -> !other.getModifiers().contains(Modifier.ABSTRACT))
                        .anyMatch(other -> asDeclared(other).signature().equals(erased.signature()));
                if (overrider != null && !hasBody) {
                    boolean isCallable = type.getModifiers().contains(Modifier.ABSTRACT)
                            || method.getEnclosingElement().getKind().isClass();
                    add(methods, overrider.standingFor(erased, isCallable ? Role.RAW_IMPLEMENTATION : Role.BRIDGE));
                }
                continue;
            }
            if (overrider == null) {
                if (nearestInherited(type, erased).filter(found -> found.role() == Role.BRIDGE).isPresent()) {
                    continue;
                }
                overrider = nearestInherited(type, specialised).orElseGet(() -> add(methods, specialised));
            }
            add(methods, overrider.standingFor(erased, Role.BRIDGE));
        }
    }

    private Optional<Method> nearestInherited(TypeElement type, Method wanted) {
        return api.allSupertypes(type).stream()
                .filter(api::contains)
                .map(parent -> methods(parent).get(wanted.signature()))
                .filter(Objects::nonNull)
                .findFirst();
    }

    private static Method add(Map<String, Method> methods, Method method) {
        return methods.computeIfAbsent(method.signature(), signature -> method);
    }

    private List<ExecutableElement> inheritedMethods(TypeElement type, Predicate<TypeElement> from) {
        return api.allSupertypes(type).stream()
                .filter(from)
                .flatMap(parent -> ElementFilter.methodsIn(visibleMembers(parent)).stream())
                .filter(method -> !(method.getModifiers().contains(Modifier.STATIC)
                        && method.getEnclosingElement().getKind().isInterface()))
                .toList();
    }

    private static List<? extends Element> visibleMembers(TypeElement type) {
        return type.getEnclosedElements().stream().filter(Api::isPublicOrProtected).toList();
    }

    private Method asDeclared(ExecutableElement method) {
        return withType(method, method.asType());
    }

    private Method asMemberOf(TypeElement type, ExecutableElement method) {
        return withType(method, api.types.asMemberOf((DeclaredType) type.asType(), method));
    }

    private Method withType(ExecutableElement method, TypeMirror type) {
        ExecutableType signature = (ExecutableType) type;
        return new Method(method, api.erase(signature.getParameterTypes()), api.erase(signature.getReturnType()), Role.ORDINARY);
    }
}
