import lib.Library; // printed
import lib.Library.Color; // printed
import lib.Library.Inner; // printed
import lib.Library.Mapper; // printed
import lib.Library.Mark; // printed
import lib.Library.Marks; // printed
import lib.Library.Pair; // printed
import lib.Library.Shape; // printed
import static lib.Library.*;

@Mark(NUMBER) @Mark(value = 2, colors = Color.GREEN, type = User.class)
class User extends Library<string> implements Mapper<string, Long> {
    User() throws Exception { super("a", 1, 2); }
    public Long map(@Mark(1) string value) { return WIDE + grid[1][2] + twice(); }
    @Override public <X extends Exception> string get(java.util.function.Supplier<? extends X> it) throws X {
        return super.get(it) + TEXT + REAL + lists[0][0].length();
    }

    int use(Shape shape, long wide) throws Exception {
        swap(ref wide, ref wide);
        old();
        var wrapped = new Library<Integer>().new Inner<>(1.5) {}.wrap().wrap();
        Mapper<Color, Integer> ordinal = Color::ordinal;
        for (var color : Color.values()) switch (color) { case RED: wide += ordinal.map(color); }
        return switch (shape) {
            case Pair<?>(string first, var rest) when rest.length == NUMBER -> Mapper.length().map(first);
            case Pair<?> pair -> new Pair<>(pair, 1).first().rest()[0];
            case Color.RED, Color.GREEN -> User.class.getAnnotation(Marks.class).value()[0].value();
        };
    }
}
