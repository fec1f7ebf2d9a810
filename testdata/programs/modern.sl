package modern;

import java.io.StringReader;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.function.Function;
import java.util.function.Supplier;

@Target({ElementType.TYPE, ElementType.METHOD, ElementType.RECORD_COMPONENT})
@interface Unit {
    String value();

    int scale() default 1;
}

interface Measured {
    double size();
}

sealed interface Figure extends Measured permits Disc, Pair {}

record Disc(@Unit("cm") double size) implements Figure {
    Disc {
        if (size < 0) size = -size;
    }
}

record Pair<L extends Figure, R extends Figure>(L left, R right) implements Figure {
    Pair(L left, R right) {
        this.left = left;
        this.right = right;
    }

    @Unit(value = "cm", scale = Grade.STEP)
    public double size() {
        return left.size() + right().size();
    }
}

enum Grade {
    SMALL(1) {
        String title() {
            return """
                small""";
        }
    },
    LARGE(Grade.STEP);

    static final int STEP = 10;
    final int limit;

    Grade(int limit) {
        this.limit = limit;
    }

    String title() {
        return name();
    }
}

@FunctionalInterface
interface Fold<A, E> {
    A step(A sofar, E next);
}

@Unit("figures")
class Gallery<F extends Figure> {
    private final ArrayList<F> figures = new ArrayList<>();

    <A> A fold(A start, Fold<A, ? super F> fold) {
        var result = start;
        for (var figure : figures) result = fold.step(result, figure);
        return result;
    }

    static int depth(Figure figure) {
        return switch (figure) {
            case Disc disc when disc.size() == 0 -> 0;
            case Disc _ -> 1;
            case Pair(var first, Figure second) -> {
                int deeper = Math.max(depth(first), depth(second));
                yield deeper + 1;
            }
        };
    }

    static int weight(Grade grade, Object extra) {
        if (!(extra instanceof Disc(double width))) return grade.limit;
        return switch (grade) {
            case SMALL -> (int) width;
            case LARGE -> grade.title().length();
        };
    }

    double report() throws Exception {
        record Row<V>(V shown, int rank) {}
        Supplier<Gallery<Disc>> fresh = Gallery::new;
        Function<Double, Disc> disc = Disc::new;
        figures.sort(Comparator.comparing(Figure::size));
        try (var reader = new StringReader(Grade.LARGE.title())) {
            var row = new Row<>(disc.apply(2.0), reader.read());
            return fresh.get().fold(row.shown().size(), (sum, each) -> sum + each.size() * row.rank);
        }
    }
}
