// release: 8
import java.io.*;
import java.util.*;
import java.util.function.*;

public class Functions {
    interface Marker {}
    interface Text { String get(); }
    interface Both extends Text, Supplier<String> {}
    class Inner { int value() { return field; } }

    static class Secret {
        private Secret() {}
        private String tell() { return "told"; }
    }

    int field = 3;
    final Supplier<IntSupplier> nested = () -> () -> field;

    @SuppressWarnings("unchecked")
    static <T> T copy(T value) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) { out.writeObject(value); }
        return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    @Override public int hashCode() { return 0; }

    void references() {
        Supplier<Inner> inner = Inner::new;
        IntFunction<int[]> array = int[]::new;
        UnaryOperator<int[]> clone = int[]::clone;
        BiFunction<String, String, List<String>> packed = Arrays::asList;
        ToIntFunction<String> unbound = String::length;
        Predicate<Object> inherited = super::equals;
        System.out.println("" + inner.get().value() + clone.apply(array.apply(2)).length
            + packed.apply("a", "b") + unbound.applyAsInt("four") + inherited.test(this));
    }

    public static void main(String[] args) throws Exception {
        System.out.println(new Functions().nested.get().getAsInt()); // prints: 3
        new Functions().references(); // prints: 32[a, b]4true
        long wide = args.length + 5;
        LongSupplier lambda = (LongSupplier & Serializable & Marker) () -> wide;
        Supplier<String> bound = (Supplier<String> & Serializable) " x "::trim;
        System.out.println(copy(lambda).getAsLong() + copy(bound).get() + (lambda instanceof Marker)); // prints: 5xtrue
        Both both = () -> "b";
        System.out.println(((Text) both).get() + ((Supplier<String>) both).get()); // prints: bb
        System.out.println(new Object() {
            long read() { LongSupplier inner = () -> wide + 1; return inner.getAsLong(); }
        }.read()); // prints: 6
        // `AbstractStringBuilder` is not public, so no handle here can name its methods.
        IntSupplier hidden = new StringBuilder("ab")::length;
        System.out.println(hidden.getAsInt()); // prints: 2
        Supplier<Secret> make = Secret::new;
        Function<Secret, String> tell = Secret::tell;
        Supplier<String> told = make.get()::tell;
        System.out.println(tell.apply(make.get()) + told.get()); // prints: toldtold
        try {
            String none = null;
            Runnable never = none::trim;
        } catch (NullPointerException e) {
            System.out.println("at once"); // prints: at once
        }
    }
}
