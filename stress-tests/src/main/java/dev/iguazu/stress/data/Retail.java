package dev.iguazu.stress.data;

import static dev.iguazu.stress.data.NumberedTable.ofNames;

import dev.iguazu.algebra.type.DataType;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** An invented chain of shops: two years of sales, in a snowflake of 20 tables. */
public final class Retail {
  /** A question that joins all 20 tables. */
  public static final String QUERY =
      """
      SELECT country.name AS country, category.name AS category,
             count(*) AS sales, sum(sale.amount) AS revenue
      FROM sale
        JOIN calendar       ON calendar.id = sale.calendar_id
        JOIN fiscal_quarter ON fiscal_quarter.id = calendar.fiscal_quarter_id
        JOIN store          ON store.id = sale.store_id
        JOIN store_format   ON store_format.id = store.store_format_id
        JOIN city           ON city.id = store.city_id
        JOIN country        ON country.id = city.country_id
        JOIN region         ON region.id = country.region_id
        JOIN product        ON product.id = sale.product_id
        JOIN subcategory    ON subcategory.id = product.subcategory_id
        JOIN category       ON category.id = subcategory.category_id
        JOIN department     ON department.id = category.department_id
        JOIN brand          ON brand.id = product.brand_id
        JOIN maker          ON maker.id = brand.maker_id
        JOIN customer       ON customer.id = sale.customer_id
        JOIN segment        ON segment.id = customer.segment_id
        JOIN loyalty_tier   ON loyalty_tier.id = customer.loyalty_tier_id
        JOIN promotion      ON promotion.id = sale.promotion_id
        JOIN campaign       ON campaign.id = promotion.campaign_id
        JOIN payment_method ON payment_method.id = sale.payment_method_id
      WHERE fiscal_quarter.fiscal_year = 2025
        AND region.name = 'South America'
        AND department.name IN ('Outdoors', 'Kitchen')
        AND loyalty_tier.name IN ('Silver', 'Gold')
        AND store_format.name <> 'Outlet'
        AND segment.name <> 'Business'
        AND payment_method.name <> 'Gift card'
        AND maker.founded < 2000
        AND campaign.budget >= 20000
      GROUP BY country.name, category.name
      ORDER BY revenue DESC
      LIMIT 10
      """;

  private static final DataType MONEY = DataType.decimal(12, 2);
  private static final LocalDate FIRST_DAY = LocalDate.of(2024, 1, 1);

  private final List<NumberedTable> tables = new ArrayList<>();

  private Retail() {}

  /** Returns the tables at a scale factor. At 1, there are two million sales. */
  public static DataSet atScale(double scale) {
    DataSet.checkScale(scale);
    Retail retail = new Retail();
    retail.addSales(scale);
    return new DataSet(
        retail.tables.stream().<GeneratedTable<?>>map(NumberedTable::build).toList());
  }

  private NumberedTable add(NumberedTable table) {
    tables.add(table);
    return table;
  }

  private void addSales(double scale) {
    NumberedTable product = addProducts();
    NumberedTable sale = new NumberedTable("sale", (int) (2_000_000 * scale));
    IntUnaryOperator quantity = id -> (int) (1 / (0.15 + 0.85 * sale.random("quantity", id)));
    add(
        sale.dividedAmong(addCalendar())
            .drawnFrom(addStores())
            .drawnFrom(product)
            .drawnFrom(addCustomers(scale))
            .drawnFrom(addPromotions())
            .drawnFrom(add(ofNames("payment_method", "Card, Cash, Phone, Transfer, Gift card")))
            .number("quantity", DataType.INTEGER, quantity::applyAsInt)
            .number(
                "amount",
                MONEY,
                id -> quantity.applyAsInt(id) * priceInCents(product, sale.draw(product, id))));
  }

  private NumberedTable addCalendar() {
    NumberedTable quarter =
        new NumberedTable("fiscal_quarter", 8)
            .number("fiscal_year", DataType.INTEGER, id -> FIRST_DAY.getYear() + id / 4)
            .text("name", id -> "Q" + (id % 4 + 1));
    return add(
        new NumberedTable("calendar", 366 + 365)
            .number("calendar_date", DataType.DATE, id -> FIRST_DAY.toEpochDay() + id)
            .references(
                add(quarter), id -> FIRST_DAY.until(FIRST_DAY.plusDays(id)).toTotalMonths() / 3));
  }

  private NumberedTable addStores() {
    NumberedTable region = add(ofNames("region", "South America, Europe, Asia"));
    NumberedTable country =
        ofNames(
            "country",
            "Brazil, Argentina, Chile, Peru, Germany, France, Spain, Italy, "
                + "Japan, India, Vietnam, Indonesia");
    NumberedTable city =
        ofNames(
            "city",
            "São Paulo, Curitiba, Buenos Aires, Posadas, Santiago, Valparaíso, Lima, Cusco, "
                + "Berlin, Hamburg, Paris, Lyon, Madrid, Sevilla, Roma, Torino, "
                + "Tokyo, Osaka, Mumbai, Pune, Hanoi, Da Nang, Jakarta, Bandung");
    add(country.dividedAmong(region));
    return add(
        new NumberedTable("store", 400)
            .text("name", id -> "Store " + (id + 1))
            .drawnFrom(add(city.dividedAmong(country)))
            .drawnFrom(add(ofNames("store_format", "High street, Mall, Superstore, Outlet"))));
  }

  private NumberedTable addProducts() {
    NumberedTable department = add(ofNames("department", "Outdoors, Kitchen, Clothing, Office"));
    NumberedTable category =
        ofNames("category", "Camping, Cycling, Cookware, Coffee, Shoes, Coats, Paper, Furniture");
    NumberedTable subcategory =
        ofNames(
            "subcategory",
            "Tents, Stoves, Helmets, Lights, Pans, Knives, Grinders, Kettles, "
                + "Boots, Sandals, Parkas, Raincoats, Notebooks, Envelopes, Desks, Chairs");
    add(category.dividedAmong(department));
    NumberedTable maker = new NumberedTable("maker", 60).text("name", id -> "Maker " + (id + 1));
    maker.number("founded", DataType.INTEGER, id -> 1900 + (int) (120 * maker.random("age", id)));
    NumberedTable brand =
        new NumberedTable("brand", 500)
            .text("name", id -> "Brand " + (id + 1))
            .drawnFrom(add(maker));
    NumberedTable product = new NumberedTable("product", 20_000);
    return add(
        product
            .text("sku", id -> "SKU-" + (100_000 + id))
            .number("price", MONEY, id -> priceInCents(product, id))
            .drawnFrom(add(subcategory.dividedAmong(category)))
            .drawnFrom(add(brand)));
  }

  private static long priceInCents(NumberedTable product, int id) {
    double uniform = product.random("price", id);
    return 199 + 100 * (long) (200 * uniform * uniform);
  }

  private NumberedTable addCustomers(double scale) {
    return add(
        new NumberedTable("customer", (int) (100_000 * scale))
            .text("email", id -> "customer" + id + "@example.com")
            .drawnFrom(add(ofNames("segment", "Family, Single, Student, Retired, Business")))
            .drawnFrom(add(ofNames("loyalty_tier", "Basic, Bronze, Silver, Gold"))));
  }

  private NumberedTable addPromotions() {
    NumberedTable campaign =
        ofNames("campaign", "Everyday, New Year, Carnival, Summer, Back to school, Clearance");
    campaign.number("budget", MONEY, id -> 100L * (60_000 - 10_000L * id));
    return add(
        new NumberedTable("promotion", 300)
            .text("code", id -> "PROMO-" + (id + 1))
            .dividedAmong(add(campaign)));
  }
}
