import java.util.*;
import lombok.*;
import lombok.experimental.*;

@Data class Bean<T> {
    final int id; final int fixed = 1; @NonNull String name; @NonNull String given = "";
    boolean isOn; boolean island; Boolean isBoxed; static int shared; int $hidden; String xAxis;
    @Getter(AccessLevel.NONE) transient T secret;
    void setName(int first, int last) {}
    int GETID() { return 1; }
}
@Data class Flags { boolean on; boolean getOn() { return on; } boolean isUp; void setIsUp(boolean b) {} boolean isX; boolean x; }
@Data final class Below extends Flags {}
@Data class Tolerant {
    final int a; int b; int c;
    @Tolerate Tolerant() { a = 1; }
    @Tolerate void setB(String text) {}
    void setC(int... all) {}
    public boolean equals(Tolerant other) { return true; }
}
@Data @NoArgsConstructor(force = true) class Forced { final int a; }
@Data @AllArgsConstructor(access = AccessLevel.NONE) class Bare { int a; }
@Value class Frozen { int a; @NonFinal int b; @PackagePrivate int c; static int d; public int e; int f = 1; @With boolean isG; }
@Value(staticConstructor = "of") class Box<T extends Number> { T item; }
@Value @NonFinal @FieldDefaults(level = AccessLevel.PUBLIC) class Open { int a; }
@Getter class Statics { @Getter @Setter static int a; static int b; @Setter(AccessLevel.MODULE) int c; }
@With @AllArgsConstructor abstract class Shape { int sides; }
@AllArgsConstructor @Getter @ToString enum Level { LOW(1); final int rank; }
@EqualsAndHashCode @ToString final class Leaf {}
@FieldDefaults(makeFinal = true, level = AccessLevel.PRIVATE)
@RequiredArgsConstructor(staticName = "of", access = AccessLevel.PROTECTED) class Defaults { int a; static int b; }
@UtilityClass class Tools { int a; void run() {} class Part {} }
@lombok.extern.java.Log class Logged {}

@Accessors(fluent = true) @Getter @Setter @With @AllArgsConstructor class Fluent {
    boolean isA; @Accessors(prefix = "m") int mSize; @Accessors(chain = false) int c; @Setter static int d;
    @Data static class Nested { int e; }
}
@Accessors(prefix = {"m", "_"}, chain = true, makeFinal = true) @Data @Builder class Prefixed { int mSize; int _count; int mouse; }

@Value @Builder class Order { int a; @Builder.Default int b = 2; final int c = 3; }
@Value @Builder @RequiredArgsConstructor class Needed { int a; @Builder.Default int b = 1; }
@Builder @NoArgsConstructor @AllArgsConstructor @Data class Entity { Long id; List<String>[] rows; }
@Builder(builderMethodName = "", builderClassName = "Maker", buildMethodName = "make") class Named { int a; @Tolerate Named() {} }
@Builder(toBuilder = true, setterPrefix = "with", access = AccessLevel.PACKAGE) class Bag<T> {
    @Singular List<? extends T> items; @Singular Map<String, ? super T> entries;
    @Singular("one") Set many; @Singular SortedSet<String> statuses; @Singular Collection<T> children;
}
@Builder(access = AccessLevel.PROTECTED) class Partly { int a; int b; static class PartlyBuilder { void a() {} void B(int x) {} } }
class Factories {
    int[] sizes;
    @Builder static <T> List<T> of(T first, @Singular Iterable<T> others) throws java.io.IOException { return null; }
    @Builder(builderMethodName = "runner") void run(int times) {}
    @Builder(builderMethodName = "counter") static int count() { return 1; }
    @Builder(builderMethodName = "sized", toBuilder = true) Factories(int... sizes) {}
}
@Builder @With record Point(int x, @Singular List<String> names) {}
record Span(@Singular List<String> parts) { @Builder Span {} }

@SuperBuilder(toBuilder = true) abstract class Base<T> { T key; }
@SuperBuilder(toBuilder = true) class Derived<B> extends Base<String> { @Builder.Default int size = 1; }
@Data @SuperBuilder(setterPrefix = "set", buildMethodName = "done") class Root { final int a; @Singular List<String> tags; }
@SuperBuilder class Custom { int a; static abstract class CustomBuilder<C extends Custom, B extends CustomBuilder<C, B>> { B a(String s) { return self(); } } }
