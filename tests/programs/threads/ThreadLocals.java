package threads;

/** Each thread has its own value, and a child can inherit one. */
public class ThreadLocals {
    static final ThreadLocal<StringBuilder> NOTES = ThreadLocal.withInitial(StringBuilder::new);
    static final ThreadLocal<String> USER = new InheritableThreadLocal<>();

    public static void main(String[] args) throws Exception {
        NOTES.get().append("main");
        USER.set("admin");
        Thread child = new Thread(() -> System.out.println(NOTES.get().append("child") + " " + USER.get()));
        child.start();
        child.join();
        USER.remove();
        System.out.println(NOTES.get() + " " + USER.get());
    }
}
