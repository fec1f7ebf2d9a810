package shop.model;

public interface Priced {
    /** The price in cents. */
    long price();
}
