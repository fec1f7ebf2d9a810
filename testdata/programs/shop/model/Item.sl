package shop.model;

/**
 * Something for sale.
 */
public abstract class Item implements Priced, Comparable {
    public static final int CENTS = 10 * 10;
    protected final String title;

    protected Item(String title) {
        this.title = title;
    }

    public static String format(long cents) {
        return cents / CENTS + "." + cents % CENTS;
    }

    public int compareTo(Object other) {
        return Long.compare(price(), ((Item) other).price());
    }

    public static class SoldOut extends Exception {
        public SoldOut(Item item) {
            super(item.title);
        }
    }
}
