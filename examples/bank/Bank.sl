int transfers = 0;

class Bank {
    list accounts = [new Account(), new Account()];

    void open(int gift, ref int total) {
        for (Object entry : accounts) {
            Account account = (Account) entry;
            account.deposit(gift);
            total += account.balance();
            transfers++;
        }
    }
}
