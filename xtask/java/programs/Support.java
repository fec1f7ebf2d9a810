package programs;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

/** The superclass of each random program, with what its code calls. Its protected members need accessors. */
public abstract class Support implements Runnable {
    /** True, but no constant. */
    public static boolean yes = true;
    protected static int shared;
    private static List<String> steps;
    private static Random random;

    protected int inherited;
    protected Long boxed = 9L;

    protected Support() {}

    /** Runs a program, and gives the values that it saw. */
    static List<String> trace(Support program) {
        steps = new ArrayList<>();
        random = new Random(0);
        shared = 0;
        program.run();
        t("end");
        return steps;
    }

    /** Runs a test several times, as each takes other paths. An error of the JVM ends the program. */
    public static void attempt(Runnable test) {
        for (int round = 0; round < 8; round++) {
            try {
                test.run();
            } catch (RuntimeException | AssertionError | ExceptionInInitializerError | NoClassDefFoundError thrown) {
                t(thrown);
            }
        }
    }

    protected int step(int value) { return t(value) + inherited++; }

    public static <T> T t(T value) {
        steps.add(switch (value) {
            case null -> "null";
            case Throwable thrown -> thrown.getClass().getName() + thrown.getSuppressed().length;
            default -> value.getClass().getName() + (value.getClass().getName().equals("Main$Own") ? "" : " " + value);
        });
        return value;
    }

    public static boolean t(boolean value) { return t((Boolean) value); }
    public static byte t(byte value) { return t((Byte) value); }
    public static short t(short value) { return t((Short) value); }
    public static char t(char value) { return t((Character) value); }
    public static int t(int value) { return t((Integer) value); }
    public static long t(long value) { return t((Long) value); }
    public static float t(float value) { return t((Float) value); }
    public static double t(double value) { return t((Double) value); }

    public static boolean coin() { return t(random.nextBoolean()); }
    public static int next() { return t(random.nextInt(4)); }
    public static boolean seen(Object value) { return t(value) != null; }
    public static <T> T id(T value) { return value; }
    public static <T> T call(Supplier<T> function) { return function.get(); }
    public static void run(Runnable function) { function.run(); }
    public static int apply(IntUnaryOperator function, int value) { return function.applyAsInt(value); }
    public static int sum(int... values) { return Arrays.stream(values).sum(); }
    public static List<Object> list(Object first, Object second) { return new ArrayList<>(Arrays.asList(first, second)); }
    public static Resource open() { return next() == 0 ? null : new Resource(next() == 0); }

    public static <T> T first(T value, Object... others) {
        Arrays.stream(others).forEach(Support::t);
        return value;
    }

    public static Shape shape() {
        return switch (next()) {
            case 0 -> Color.values()[next() % 3];
            case 1 -> new Pair(shape(), shape());
            default -> new Leaf(next(), next());
        };
    }

    /** A function, serialised and read again. */
    public static IntSupplier copy(IntSupplier function) {
        var bytes = new ByteArrayOutputStream();
        try (var out = new ObjectOutputStream(bytes)) {
            out.writeObject(function);
            return (IntSupplier) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())) {
                @Override
                protected Class<?> resolveClass(ObjectStreamClass written) throws ClassNotFoundException {
                    return Class.forName(written.getName(), false, function.getClass().getClassLoader());
                }
            }.readObject();
        } catch (IOException | ClassNotFoundException failure) {
            throw new LinkageError("a lambda did not survive: " + failure, failure);
        }
    }

    public sealed interface Shape {}
    public enum Color implements Shape { RED, GREEN, BLUE }
    public record Pair(Shape left, Shape right) implements Shape {}
    public record Holder<T>(T value) {}

    public record Leaf(int small, long wide) implements Shape {
        /** A {@code switch} may call it any number of times, and javac does not always wrap what it throws. */
        @Override
        public int small() {
            if (small == 3) {
                throw new MatchException(null, null);
            }
            return small;
        }
    }

    public static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    public static final class Box<T> {
        public T value;

        public Box(T value) { this.value = value; }
    }

    public static final class Resource implements AutoCloseable {
        private final boolean fails;

        public Resource(boolean fails) { this.fails = fails; }

        @Override
        public void close() {
            if (t(fails)) {
                throw new Failure();
            }
        }
    }

    public static class Base {
        private final int value;

        public Base(int small, long wide) { value = t(small) + (int) t(wide); }
        public int get() { return value; }
        public int plus(int other) { return get() + other; }

        public class Inner {
            private final int own;

            public Inner(int own) { this.own = own; }
            public int get() { return plus(own); }
        }
    }
}
