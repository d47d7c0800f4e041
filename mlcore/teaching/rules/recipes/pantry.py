"""The words that made-up recipe lines are built from. The patched rule is given the same lists."""


def _items(text: str) -> tuple[str, ...]:
    return tuple(" ".join(item.split()) for item in text.split(";"))


MEASURES = _items("cup; tablespoon; teaspoon; pound; ounce")
OTHER_MEASURES = _items("quart; pint; gram; litre; liter; gallon; kilogram; milliliter; tbsp; tsp; oz; lb; g; ml; kg")
PINCHES = _items("pinch; dash; handful; splash; drop")
PACKS = _items("can; package; jar; bottle; bag; box; envelope; packet; tin; container")
PIECES = _items("clove; sprig; stalk; stick; slice; bunch; head; piece; rib; strip; sheet; ear; bulb; loaf; branch")
SIZES = _items("large; medium; small; medium-size; medium-sized; big; extra-large; jumbo")
FILLS = _items("heaping; scant; generous; level; thick; thin")

PREPARED = _items(
    """chopped; minced; grated; sliced; diced; shredded; melted; toasted; peeled; crushed; softened; beaten; cubed;
    sifted; packed; cooked; crumbled; pitted; squeezed; trimmed; drained; rinsed; seeded; halved; quartered; mashed;
    julienned; shelled; snipped; torn; cracked; chilled; cored; cleaned; washed; shaved; slivered; boiling; cold;
    warm; lukewarm"""
)
MANNERS = _items("finely; coarsely; thinly; roughly; freshly; lightly; loosely; firmly; tightly; well")
KINDS = _items(
    """fresh; dried; ground; whole; ripe; frozen; unsalted; red; green; white; black; sweet; dry; smoked; raw; light;
    dark; plain; canned; boneless; skinless; lean; baby; wild; yellow; unsweetened; coarse; firm; Italian; low-fat"""
)
FOODS = _items(
    """butter; sugar; flour; salt; milk; water; olive oil; honey; rice; almonds; walnuts; parsley; basil; thyme; mint;
    dill; rosemary; ginger; cumin; cinnamon; nutmeg; paprika; garlic; celery; spinach; mushrooms; peas; lentils; oats;
    raisins; heavy cream; sour cream; yogurt; cheddar cheese; goat cheese; Parmesan; chicken stock; fish broth; bacon;
    ham; beef; lamb shoulder; pork loin; shrimp; salmon; cod fillets; soy sauce; tomato paste; lemon juice; lime zest;
    orange peel; wine; wine vinegar; cider vinegar; sherry; brandy; rum; vanilla extract; baking powder; baking soda;
    cocoa powder; chocolate chips; maple syrup; brown sugar; all-purpose flour; bread crumbs; sesame seeds; pine nuts;
    coconut milk; mustard; mayonnaise; capers; olives; cabbage; kale; broccoli florets; beans; corn; pasta; noodles;
    sea salt; kosher salt; pepper; cayenne pepper; pepper flakes; hot sauce; hot pepper sauce; cloves; sage leaves;
    chives; cilantro; oregano; vegetable oil; extra virgin olive oil; cream of tartar; half and half; confectioners’
    sugar; ice cream; puff pastry; crème fraîche; blueberries; cherries; tofu; yeast; gelatin; short ribs; bread"""
)
COUNTED = _items(
    """eggs; egg yolks; egg whites; onion; onions; carrots; potatoes; tomatoes; lemon; limes; orange; apples; pears;
    bananas; leeks; shallots; scallions; bell pepper; chili peppers; cucumber; zucchini; avocado; bay leaf; bay leaves;
    chicken breasts; chicken thighs; lamb chops; tuna steaks; anchovy fillets; tortillas; peaches; beets; eggplant;
    sausages; figs; vanilla pod; cardamom pods; juniper berries; peppercorns; cloves; duck legs; pie shell"""
)
# Foods whose unit may come before or after them: "2 cloves garlic", "2 garlic cloves".
IN_PIECES = (
    ("clove", "garlic"),
    ("clove", "garlic"),
    ("sprig", "thyme"),
    ("sprig", "parsley"),
    ("stalk", "celery"),
    ("rib", "celery"),
    ("stick", "cinnamon"),
    ("bulb", "fennel"),
    ("slice", "lemon"),
)
VARIETIES = _items("olive; peanut; canola; chicken; beef; vegetable; red; white; lemon; sherry; rice; corn")
BASES = _items("oil; stock; broth; vinegar; juice; wine")
SEASONINGS = _items(
    """salt and pepper; salt; salt and freshly ground black pepper; freshly ground pepper; kosher salt and black pepper;
    freshly ground black pepper; coarse salt and freshly ground white pepper"""
)

# Remarks that can follow a name directly, and those that need a comma or brackets first.
TAILS = _items(
    """to taste; for garnish; for serving; for frying; for dusting the tin; as needed; if desired; at room temperature;
    cut into small pieces; cut in half; like {food} or {food}; such as {food}; plus more for the pan;
    from {n} {counted}; or {n} {measure} {food}; or {n} {measure} dried; or to taste; or more; with their juice;
    in {n} pieces"""
)
REMARKS = _items(
    """optional; see note; preferably homemade; about {n} {measure}; {n} {measure}; plus {n} {measure}; stems removed;
    cut into 1-inch cubes; white and green parts only; more as needed; sold in most large shops; skin on; divided;
    soaked in {food} for {n} hours; or {food}; recipe follows; about {n} medium; {food} or {food}; thawed if frozen"""
)
