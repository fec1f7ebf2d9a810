package shop.app;

import shop.model.*;
import shop.model.Item.SoldOut;
import static shop.model.Item.format;

public class Till {
    private long takings;

    String sell(Item item, int stock) throws SoldOut {
        if (stock == 0) throw new SoldOut(item);
        takings += item.price();
        return format(takings);
    }

    public static void main(string[] arguments) throws Item.SoldOut {
        Priced book = new Book(arguments[0]);
        System.out.println(new Till().sell((shop.model.Item) book, arguments.length));
    }
}

class Book extends Item {
    Book(String name) {
        super(name);
    }

    @Override
    public long price() {
        return title.length() * CENTS;
    }
}
