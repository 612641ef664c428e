package shop;

import java.util.*;
import java.util.function.*;
import shapes.*;

class Overrides {
    static class Square extends Shape<Integer> {
        Square() { super(4); }
        Square(int first) { super("square", first, 2); }
        public void scale(Integer factor) { super.size().intValue(); size.byteValue(); }
        public void scale(Double factor) {}
        public <V extends Integer> void grow(V by, List<? extends Integer> others) {}
        public void erased(List values, Integer[] more) {}
        void local() {}
        void own() {}
        public static Shape<Integer> unit() { return new Square(); }
        public boolean equals(Square other) { return new Corner().angle() > SIDES; }
        public boolean equals(Object other) { return super.equals(other); }
        protected Object clone() { return this; }
    }

    abstract static class Reopened extends Open { public void local() {} }

    abstract static class Raw extends Shape {
        public void scale(Number factor) { size().intValue(); }
        public int compareTo(Object other) { return 0; }
    }

    enum Sign implements IntBinaryOperator, Supplier<String> {
        PLUS("+") {
            public int applyAsInt(int left, int right) { return left + right + weight(); }
            public String toString() { return get(); }
        },
        NONE;

        Sign() { this(""); }
        Sign(String text) {}
        int weight() { return values().length + valueOf("NONE").ordinal() + compareTo(PLUS); }
        public int applyAsInt(int left, int right) { return 0; }
        public String get() { switch (this) { case PLUS: return name(); default: return ""; } }
    }

    interface Named { String name(); boolean equals(Object other); static void help() {} }

    record Item(String name, int... counts) implements Named, Comparable<Item> {
        Item { name.length(); }
        Item(int count) { this("item", count); }
        public int compareTo(Item other) { return name().compareTo(other.name) + counts().length; }
        void help() { hashCode(); }
    }

    Object anonymous() {
        class Counter implements Runnable { public void run() {} int count() { return 0; } }
        var visitor = new Shape.Visitor<String>() {
            public String visit(Shape<?> shape) { done(); return extra(); }
            String extra() { return anonymous().toString(); }
        };
        visitor.extra().length();
        Comparator<String> order = new Comparator<>() {
            @Override public int compare(String one, String other) { return 0; }
        };
        return new Counter() { public void run() { count(); Overrides.this.anonymous(); } };
    }
}
