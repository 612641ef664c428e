package shapes;

public abstract class Open extends Shape<Integer> {
    public void local() { new Process().start(); hidden++; }
    public void own() {}
}
