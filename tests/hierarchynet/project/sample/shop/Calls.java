package shop;

import static java.lang.Math.*;
import static java.util.Objects.requireNonNull;
import static shop.Calls.Mode.*;

import java.io.*;
import java.util.*;

class Calls implements Greeter {
    enum Mode implements Serializable { FAST, SLOW }
    static class Base { void take(Object value) {} String label; }
    static class Derived extends Base { void take(String value) {} Integer label; }

    Base item;
    Map<String, List<Derived>> groups;

    void put(int value) {}
    void put(long value) {}
    void put(double value) {}
    void put(char value) {}
    void put(Object value) {}
    void put(String value) {}
    void put(int first, int... rest) {}
    void box(Long value) {}
    void box(Object value) {}
    void wide(long value) {}
    void wide(Integer value) {}
    void many(Object... values) {}
    void many(String first, Object... values) {}
    void list(List<String> values) {}
    void list(Collection<Integer> values) {}
    void task(Runnable task) {}
    void task(String name) {}

    void overloads(byte small, Integer boxed, char[] letters, Set<Integer> numbers) {
        put(small); put(1L); put(1f); put(letters[0]); put(boxed); put("a" + 1); put(letters);
        put(small + small); put(1 << 2L); put(boxed * 2.0); put(-letters[0]); put(small > 0);
        put(1, 2, 3); put((Object) "a"); put(small > 0 ? null : "a"); put(letters.length);
        box(1); box(1L); wide(1); wide(boxed); many(); many(1, 2); list(numbers);
        task(() -> {}); task(FAST.name()); put(abs(-1.5)); put(max(1, 2L));
    }

    <T extends Base & Comparable<T>> void receivers(T bounded, List<? extends Derived> some) {
        bounded.take(this); bounded.compareTo(bounded); some.get(0).take("a");
        groups.get("a").get(0).take(1); requireNonNull(item).take("a");
        ((Derived) item).take("a"); ((Derived) item).label.intValue(); item.label.length();
        for (var each : groups.entrySet()) each.getValue().isEmpty();
        java.util.Collections.emptyList().size(); Greeter.super.greet(); getClass().getName();
    }

    void scopes(Object value) throws IOException {
        item.take("field");
        { Derived item = null; item.take("local"); }
        item.take("field again");
        if (value instanceof Derived item && item.label > 0) item.take("pattern");
        item.take("field after a pattern");
        if (!(value instanceof Derived other)) return;
        other.take("pattern after a guard");
        try (var item = new StringReader("")) { item.read(); } finally { item.take("field"); }
        for (Derived item : List.of(new Derived())) item.take(item.label);
        switch (value) { case Derived item -> item.take("case"); default -> item.take("field"); }
        new Derived() { void run() { take(label); put(1); } }.run();
    }
}

interface Greeter { default void greet() {} }
