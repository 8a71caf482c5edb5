/** The data of every generated expression, as JSON text so that `2.0` and the long integers stay as written. */
export const ROOTS = `{
  "context": {
    "n": 42, "zero": 0, "minus": -7, "long": 9007199254740993, "f": 2.0, "half": 0.5, "yes": true, "nothing": null,
    "big": 18446744073709551616, "huge": 123456789012345678901234567895, "debt": -9223372036854775809,
    "s": "Hello, World", "digits": "40", "csv": "a,b,,c,,", "padded": "\\t a b\\u2003", "café": "Straße",
    "ints": [3, 1, 2, 3], "floats": [1.5, -2.25], "words": ["pear", "fig", "apple", "fig"], "none": [],
    "order": {"id": "A-1", "total": 99.5, "note": null}, "blank": {}, "__proto__": "plain",
    "items": [{"name": "pen", "price": 2.5, "count": 4}, {"name": "ink", "price": 10.0, "count": 1}]
  },
  "event": {"type": "paid", "amount": 150, "变量": 7}
}`;

const each = (text) => text.trim().split(/\s*¦\s*/);

/**
 * Forms by the type that they aim at, where `«type»` is a hole. Leaves end the recursion. Holes of type `any` go
 * wrong on purpose, to try the conversions. The types also steer clear of the differences that the manual lists:
 * `long` is never a 32-bit integer in Java, and only collections with a defined order are written out or walked.
 */
export const GRAMMAR = {
  small: { leaves: each("0 ¦ 1 ¦ 1 ¦ 2 ¦ 2 ¦ 3 ¦ 5") },
  offset: { leaves: each("(«small» - 1).intValue()") },
  index: { leaves: each("0 ¦ 0 ¦ 1 ¦ 1 ¦ 2 ¦ 3 ¦ 20 ¦ -1 ¦ 1.9 ¦ '1' ¦ '' ¦ null ¦ context.zero") },
  long: {
    leaves: each(`0 ¦ 1 ¦ 2 ¦ 3 ¦ 7 ¦ 010 ¦ 42 ¦ (-5) ¦ 1000000 ¦ 2147483648 ¦ 9223372036854775807 ¦ context.long ¦
      (-9223372036854775807 - 1)`),
    forms: each(`(«int» + «int») ¦ («int» - «int») ¦ («int» * «int») ¦ («int» % «int») ¦ («int» mod «long») ¦
      («int» + «int» * «int» - «int») ¦ (-«long») ¦ («digits» + «int») ¦ (null - «int») ¦ (-«digits») ¦
      Math.max(«long», «long») ¦ Math.min(«long», «long») ¦ Math.abs(«long») ¦ Math.round(«float») ¦
      («number»).longValue() ¦ («exact»).longValue() ¦ Long.parseLong(«digits») ¦ «longs».sum() ¦ «stream».count() ¦
      «longs».reduce(«long», (a, b) -> a * 2 - b) ¦ «longs».reduce((a, b) -> a - b).orElse(«long») ¦
      «longs».«pick».get() ¦ «longs».«pick».orElse(«long») ¦ («bool» ? «long» : «long») ¦
      (x -> x * «int»)(«int») ¦ ((x, y) -> x - y)(«int», «int», «any») ¦ (x -> y -> x * y)(«int»)(«int») ¦
      (v = «long»; v + v) ¦ (f = n -> n < 1 ? 1 : n * f(n - 1); f(«small»))`),
  },
  int: {
    leaves: each("«long» ¦ «long» ¦ context.n ¦ context.minus ¦ context['ints'][1] ¦ event.amount ¦ event.变量"),
    forms: each(`«long» ¦ «long» ¦ «long» ¦ «long» ¦ «string».length() ¦ «string».indexOf(«part») ¦
      «string».lastIndexOf(«part») ¦ «string».indexOf(«part», «offset») ¦ «string».lastIndexOf(«part», «offset») ¦
      «string».indexOf(111) ¦ «collection».size() ¦ «list».indexOf(«item») ¦ («number»).intValue() ¦
      Integer.parseInt(«digits») ¦ Integer.parseInt(«string») ¦ «string».split(«pattern»).length`),
  },
  float: {
    leaves: each(`0.0 ¦ (-0.0) ¦ 1.0 ¦ 1.5 ¦ 2.5 ¦ (-2.5) ¦ (5.) ¦ .25 ¦ 0.1 ¦ 1e3 ¦ 1.5E-2 ¦ 1e7 ¦ 1e-4 ¦ 1e300 ¦
      context.f ¦ context.half ¦ context.order.total ¦ context.items[0].price`),
    forms: each(`(«float» «arithmetic» «number») ¦ («number» «arithmetic» «float») ¦ («int» / «int») ¦ (-«float») ¦
      («numeral» «arithmetic» «float») ¦ Math.max(«float», «float») ¦ Math.min(«float», «float») ¦ Math.abs(«float») ¦
      Math.floor(«number») ¦ Math.ceil(«number») ¦ Math.floor(«numeral») ¦ Math.sqrt(«number») ¦
      Math.pow(«small», «small») ¦ Math.pow(«float», 2) ¦ («number»).doubleValue() ¦ («exact»).doubleValue() ¦
      Double.parseDouble(«numeral») ¦ «longs».average().orElse(0.5) ¦ («exact» % 2.5) ¦
      context.items.stream().map(i -> i.price * i.count).sum()`),
  },
  number: { leaves: each("«int» ¦ «float»"), forms: each("«int» ¦ «float»") },
  big: {
    leaves: each("context.big ¦ context.huge ¦ context.debt"),
    forms: each(`(«big» + «int») ¦ («int» - «big») ¦ («big» * «int») ¦ («big» - «big») ¦ («big» * «big») ¦ (-«big») ¦
      («big» + «digits») ¦ (context.huge % context.big) ¦ (context.huge % «small»)`),
  },
  exact: {
    leaves: each("«big»"),
    forms: each(`«big» ¦ («big» / «small») ¦ («exact» / «big») ¦ («exact» / 0.3) ¦ («exact» * 1.5) ¦ («exact» - 0.1) ¦
      («exact» + «float») ¦ («exact» * '0.10') ¦ ('1e3' / «big») ¦ (-«exact») ¦ («exact» + «small»)`),
  },
  digits: { leaves: each("'0' ¦ '12' ¦ '-3' ¦ '+4' ¦ '007' ¦ context.digits ¦ '3000000000'") },
  numeral: { leaves: each("«digits» ¦ '1.5' ¦ '1e2' ¦ '.5' ¦ ' 2.0 ' ¦ '1.5f' ¦ 'NaN' ¦ '-Infinity' ¦ '' ¦ 'e'") },
  part: { leaves: each("'' ¦ 'a' ¦ 'l' ¦ 'o' ¦ ',' ¦ 'He' ¦ 'ld' ¦ '.' ¦ '$&' ¦ 'abc'") },
  pattern: {
    leaves:
      each(String.raw`',' ¦ '' ¦ 'l' ¦ 'l+' ¦ 'x*' ¦ '\\s+' ¦ '\\s*,\\s*' ¦ '[a-z]+' ¦ '[^a-z]' ¦ '\\d{1,2}' ¦ '.*' ¦
      '\\.' ¦ 'a|ab|abc' ¦ '(?i)hello.*' ¦ '^a' ¦ 'c$' ¦ '(\\w+),? ?(\\w*)' ¦ '\\p{L}+' ¦ '(' ¦ '*' ¦ 'o.*?'`),
  },
  string: {
    leaves:
      each(String.raw`'' ¦ ' ' ¦ 'a' ¦ 'abc' ¦ "ABC" ¦ 'TRUE' ¦ 'it\'s' ¦ "a\"\\" ¦ '[1, 2]' ¦ «numeral» ¦ context.s ¦
      context.s ¦ context.csv ¦ context.padded ¦ context.café ¦ context.words[0] ¦ event.type ¦ context.__proto__`),
    forms: each(`(«string» += «printable») ¦ («printable» += «printable») ¦ («printable»).toString() ¦
      String.valueOf(«printable») ¦ «string».toLowerCase() ¦ «string».toUpperCase() ¦ «string».trim() ¦
      «string».strip() ¦ «string».concat(«printable») ¦ «string».replace(«part», «part») ¦ «string»['trim']() ¦
      «string».substring(«index») ¦ «string».substring(«index», «index») ¦ («bool» ? «string» : «string») ¦
      «strings».reduce('', (a, b) -> a += b) ¦ «strings».max().orElse('none') ¦ «strings».findFirst().get()`),
  },
  printable: {
    leaves: each("«string» ¦ «long» ¦ «float» ¦ «bool» ¦ «list» ¦ context.order ¦ context.items ¦ null"),
    forms: each(
      "«string» ¦ «long» ¦ («small» * 1e«small» * 777 / 8) ¦ («small» / 3e«small») ¦ «bool» ¦ «exact» ¦ [«item», [«item»]]",
    ),
  },
  item: {
    leaves: each("«long» ¦ «string» ¦ «bool» ¦ null ¦ 1.0 ¦ 2.5"),
    forms: each("«long» ¦ «string» ¦ «bool» ¦ [«item»]"),
  },
  list: {
    leaves: each("[] ¦ [1, 2] ¦ [1.0, 2] ¦ context.words ¦ context.none ¦ context.floats"),
    forms: each("[«item»] ¦ [«item», «item», «item»] ¦ «stream».toList()"),
  },
  set: { leaves: each("{} ¦ {1, 2} ¦ {2, 1, 1}"), forms: each("{«item», «item», «item»} ¦ «object».keySet()") },
  object: {
    leaves: each("context.order ¦ context.blank ¦ {'id': 1} ¦ {1: 'one', 'note': null}"),
    forms: each("{«key»: «item», 'id': «item»} ¦ {«part»: «item», «part»: «item»}"),
  },
  key: { leaves: each("'id' ¦ 'note' ¦ 'total' ¦ 'constructor' ¦ 1 ¦ true") },
  collection: {
    leaves: each("«list» ¦ «set» ¦ «object»"),
    forms: each("«list» ¦ «set» ¦ «object» ¦ «object».values()"),
  },
  longs: {
    leaves: each("[4, 1, 3, 1].stream() ¦ [].stream() ¦ context.ints.stream().map(x -> x + 0)"),
    forms: each(`[«long», «long», «long»].stream() ¦ «longs».«stage» ¦ «longs».«stage» ¦ «longs».map(x -> x * «int») ¦
      «longs».filter(x -> x «comparison» «int») ¦ «longs».map(x -> 12 % x) ¦ «longs».flatMap(x -> [x, -x].stream()) ¦
      «longs».sorted((a, b) -> a < b ? 1 : a > b ? -1 : 0) ¦ {«long», «long», 1}.stream().sorted()`),
  },
  strings: {
    leaves: each("context.words.stream()"),
    forms: each(`«string».split(«pattern»).stream() ¦ «string».split(«pattern», «small» - 1).stream() ¦
      «strings».«stage» ¦ «strings».map(s -> s.toUpperCase()) ¦ «strings».filter(s -> !empty s) ¦
      context.order.keySet().stream().sorted()`),
  },
  stream: {
    leaves: each("«longs» ¦ «strings»"),
    forms: each(
      "«longs» ¦ «strings» ¦ «list».stream().distinct() ¦ «longs».filter(x -> «item») ¦ «longs».flatMap(x -> x)",
    ),
  },
  stage: {
    leaves: each("distinct() ¦ sorted() ¦ limit(«index») ¦ substream(«index») ¦ substream(«small», «small» + 2)"),
  },
  pick: { leaves: each("min() ¦ max() ¦ findFirst() ¦ min((a, b) -> a % 3 - b % 3) ¦ max((a, b) -> a % 3 - b % 3)") },
  arithmetic: { leaves: each("+ ¦ - ¦ * ¦ / ¦ % ¦ div ¦ mod") },
  comparison: { leaves: each("== ¦ != ¦ < ¦ > ¦ <= ¦ >= ¦ eq ¦ ne ¦ lt ¦ gt ¦ le ¦ ge") },
  operator: { leaves: each("«arithmetic» ¦ «comparison» ¦ && ¦ || ¦ and ¦ or") },
  bool: {
    leaves: each("true ¦ false ¦ context.yes"),
    forms: each(`(«number» «comparison» «number») ¦ («string» «comparison» «string») ¦ («any» «comparison» «any») ¦
      («numeral» «comparison» «number») ¦ («big» «comparison» «any») ¦ («exact» < «exact») ¦ («set» == «set») ¦
      («list» «comparison» «list») ¦ («object» == «object») ¦ («bool» && «bool») ¦ («bool» or «any») ¦
      («bool» || «bool» and «bool») ¦ (!«bool») ¦ (not «any») ¦ (empty «any») ¦ (empty «collection») ¦
      «string».isEmpty() ¦ «string».isBlank() ¦ «string».contains(«part») ¦ «string».contains(«item») ¦
      «string».startsWith(«part») ¦ «string».startsWith(«part», «index») ¦ «string».endsWith(«item») ¦
      «string».equals(«item») ¦ «string».equalsIgnoreCase(«string») ¦ «string».matches(«pattern») ¦
      «collection».isEmpty() ¦ «list».contains(«item») ¦ «set».contains(«item») ¦ «object».containsKey(«key») ¦
      «object».containsValue(«item») ¦ Boolean.parseBoolean(«item») ¦ «longs».anyMatch(x -> x > «int») ¦
      «longs».allMatch(x -> x != «int») ¦ «strings».noneMatch(s -> s == «string») ¦ «stream».findFirst().isPresent()`),
  },
  any: {
    leaves: each("«int» ¦ «float» ¦ «string» ¦ «bool» ¦ «list» ¦ null ¦ context.missing.deeper ¦ context.order"),
    forms:
      each(`«int» ¦ «float» ¦ «string» ¦ «bool» ¦ «list» ¦ («any» «operator» «any») ¦ (-(«any»)) ¦ «list»[«index»] ¦
      «list».get(«index») ¦ «object»[«key»] ¦ «object».get(«key») ¦ «object».getOrDefault(«key», «item») ¦
      («any» ? «any» : («any»)) ¦ («any»).missing ¦ context.nothing.trim(unknown) ¦ («any»; «any»)`),
  },
  /** Operators side by side with no brackets, so that precedence and grouping decide. */
  flat: {
    leaves: each("«small» ¦ «small» ¦ 2.5 ¦ '3' ¦ null ¦ true ¦ -«small» ¦ !false ¦ empty ''"),
    forms: each("«flat» «arithmetic» «flat» ¦ «flat» «operator» «flat» ¦ «flat» += «flat» ¦ «flat» ? «flat» : «flat»"),
  },
  /** Token soup, most of which does not parse. */
  soup: {
    leaves:
      each(String.raw`1 ¦ 1e ¦ 0x1 ¦ 1L ¦ 2. ¦ 'a' ¦ '\n' ¦ '\"' ¦ ' ¦ x ¦ context ¦ .n ¦ .empty ¦ .0 ¦ ( ¦ ) ¦ [ ¦ ] ¦ , ¦
      ; ¦ ? ¦ : ¦ = ¦ === ¦ ?? ¦ -> ¦ + ¦ - ¦ ! ¦ & ¦ @ ¦ not ¦ instanceof ¦ (1) ¦ [1] ¦ {1} ¦ (ns:f())`),
    forms: each("«soup» «soup» ¦ «flat» «soup» ¦ «soup» «flat» ¦ («soup») ¦ [«flat» «soup»]"),
  },
  wrong: {
    leaves: each(`unknown ¦ unknown(1) ¦ 9223372036854775808 ¦ {1, 2: 3} ¦ «string».nope() ¦ «list».length ¦ 1 = 2 ¦
      Math.nope(1) ¦ «string».trim(1) ¦ ((x, y) -> x)(1) ¦ (x -> (1; x = 2))(1) ¦ «longs» ¦ x -> x ¦ (v = 1; v(2))`),
  },
  whole: {
    forms:
      each(`«long» ¦ «int» ¦ «float» ¦ «exact» ¦ «string» ¦ «string» ¦ «bool» ¦ «bool» ¦ «bool» ¦ «list» ¦ «object» ¦
      «any» ¦ «any» ¦ «flat» ¦ «flat» ¦ «soup» ¦ «wrong» ¦ «string».split(«pattern»)`),
  },
};
