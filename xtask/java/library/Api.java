package library;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** Which classes are in the library, and what stands in for those that are not. */
final class Api {
    final Elements elements;
    final Types types;
    final TypeElement object;
    private final Set<PackageElement> packages;

    Api(Elements elements, Types types) {
        this.elements = elements;
        this.types = types;
        object = elements.getTypeElement("java.lang.Object");
        packages = ElementFilter.exportsIn(elements.getModuleOf(object).getDirectives()).stream()
                .filter(export -> export.getTargetModules() == null)
                .map(ModuleElement.ExportsDirective::getPackage)
                .filter(exported -> exported.getQualifiedName().toString().startsWith("java."))
                .collect(Collectors.toSet());
    }

    Set<PackageElement> packages() {
        return packages;
    }

    static boolean isPublicOrProtected(Element element) {
        return element.getModifiers().contains(Modifier.PUBLIC) || element.getModifiers().contains(Modifier.PROTECTED);
    }

    boolean contains(TypeElement type) {
        Element owner = type.getEnclosingElement();
        return isPublicOrProtected(type) && (owner instanceof TypeElement outer ? contains(outer) : packages.contains(owner));
    }

    /** The library's classes that a package or class declares, sorted by name. */
    List<TypeElement> classesIn(Element owner) {
        return ElementFilter.typesIn(owner.getEnclosedElements()).stream()
                .filter(this::contains)
                .sorted(Comparator.comparing(type -> type.getSimpleName().toString()))
                .toList();
    }

    /** The member classes outside the library that hide an inherited one inside it. */
    List<TypeElement> hidingClassesIn(TypeElement type) {
        return ElementFilter.typesIn(type.getEnclosedElements()).stream()
                .filter(member -> !contains(member))
                .filter(member -> allSupertypes(type).stream()
                        .flatMap(parent -> classesIn(parent).stream())
                        .anyMatch(inherited -> inherited.getSimpleName().equals(member.getSimpleName())))
                .toList();
    }

    /** The supertypes that a stub names: each one outside the library gives way to its own. */
    List<TypeElement> namedSupertypes(TypeElement type) {
        Set<TypeElement> named = new LinkedHashSet<>();
        for (TypeElement parent : directSupertypes(type)) {
            named.addAll(contains(parent) ? List.of(parent) : namedSupertypes(parent));
        }
        named.remove(object);
        return List.copyOf(named);
    }

    /** The supertypes outside the library whose members no named supertype passes on. */
    List<TypeElement> foldedSupertypes(TypeElement type) {
        List<TypeElement> folded = new ArrayList<>(allSupertypes(type));
        folded.removeIf(this::contains);
        namedSupertypes(type).forEach(named -> folded.removeAll(allSupertypes(named)));
        return folded;
    }

    /** Every proper supertype: classes before interfaces, and each before its own supertypes. */
    List<TypeElement> allSupertypes(TypeElement type) {
        Comparator<TypeElement> classesFirst = Comparator.comparing(parent -> parent.getKind().isInterface());
        return ancestors(type).stream().sorted(classesFirst.thenComparing(parent -> -ancestors(parent).size())).toList();
    }

    /** Erases a type, and replaces a class outside the library with its nearest supertype inside. */
    TypeMirror erase(TypeMirror type) {
        TypeMirror erased = types.erasure(type);
        if (erased instanceof ArrayType array) {
            return types.getArrayType(erase(array.getComponentType()));
        }
        if (erased instanceof DeclaredType && types.asElement(erased) instanceof TypeElement outside && !contains(outside)) {
            return types.erasure(namedSupertypes(outside).stream().findFirst().orElse(object).asType());
        }
        return erased;
    }

    List<TypeMirror> erase(List<? extends TypeMirror> list) {
        return list.stream().map(this::erase).toList();
    }

    private Set<TypeElement> ancestors(TypeElement type) {
        Set<TypeElement> found = new LinkedHashSet<>();
        for (TypeElement parent : directSupertypes(type)) {
            found.add(parent);
            found.addAll(ancestors(parent));
        }
        return found;
    }

    private List<TypeElement> directSupertypes(TypeElement type) {
        return types.directSupertypes(type.asType()).stream().map(parent -> (TypeElement) types.asElement(parent)).toList();
    }
}
