import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public class Inventory {
    private final Map<String, Integer> stock = new HashMap<>();

    public Inventory(Map<String, Integer> initialStock) {
        stock.putAll(initialStock);
    }

    public boolean contains(String item) {
        return stock.containsKey(item);
    }

    public void remove(String item, int quantity) {
        int available = stock.getOrDefault(item, 0);
        if (available < quantity) {
            throw new IllegalArgumentException("Not enough " + item);
        }
        stock.put(item, available - quantity);
    }

    public List<String> itemsBelow(int threshold) {
        List<String> items = new ArrayList<>();
        for (Map.Entry<String, Integer> entry : stock.entrySet()) {
            if (entry.getValue() < threshold) {
                items.add(entry.getKey());
            }
        }
        return items;
    }

    public void save(Path file) throws IOException {
        Files.write(file, stock.keySet());
    }
}
