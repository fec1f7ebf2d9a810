package lib;

import java.lang.annotation.*;
import java.util.function.Supplier;

/** Has each sort of declaration that a class file can describe. */
public class Library<T extends Comparable<? super T>> {
    public static final int NUMBER = 3;
    public static final long WIDE = 1L << 40;
    public static final double REAL = 0.5;
    public static final string TEXT = "é\0";
    public int grid[2][3];
    protected list<? extends T>[] lists;

    public Library() {}
    protected <U extends T> Library(U first, int... rest) throws java.io.IOException {}
    public static void swap(ref long a, ref long b) {}
    public <X extends Exception> T get(Supplier<? extends X> failure) throws X { return null; }
    @Deprecated(since = "1", forRemoval = true) public void old() {}

    public class Inner<U> {
        public Inner(U value) {}
        public Library<T>.Inner<list<U>> wrap() { return null; }
    }

    public sealed interface Shape permits Pair, Color {}
    public record Pair<A>(@Mark(3) A first, int... rest) implements Shape {}
    public enum Color implements Shape { RED, GREEN { } }

    public interface Mapper<A, B extends Number & Comparable<B>> {
        B map(A value) throws Exception;
        default int twice() { return 2; }
        static Mapper<string, Integer> length() { return string::length; }
    }

    @Retention(RetentionPolicy.RUNTIME) @Repeatable(Marks.class)
    @Target({ElementType.TYPE, ElementType.TYPE_USE, ElementType.RECORD_COMPONENT})
    public @interface Mark {
        int value();
        Color[] colors() default {Color.RED};
        Class<?> type() default int[].class;
        Deprecated nested() default @Deprecated;
    }

    @Retention(RetentionPolicy.RUNTIME) @Target({ElementType.TYPE, ElementType.TYPE_USE})
    public @interface Marks { Mark[] value(); }
}
