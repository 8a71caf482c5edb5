import { describe, it } from "vitest";
import { expectOutcomes } from "./outcome.js";

describe("expression methods", () => {
  it("work on strings", () =>
    expectOutcomes(`
      s = 'Abab'; [s.length(), s.indexOf('b'), s.indexOf('b', 2), s.lastIndexOf('b'), s.indexOf(97)] → [4,1,3,3,2]
      s = 'Ab'; [s.contains('b'), s.startsWith('A'), s.endsWith('A'), s.equals('ab'), s.equalsIgnoreCase('aB')] → [true,true,false,false,true]
      s = ' A '; [s.trim(), s.strip(), s.toLowerCase(), s.concat(1), s.substring(1, 2)] → ["A","A"," a "," A 1","A"]
      [' '.isEmpty(), ' '.isBlank(), 'a'.toUpperCase(), 'a.b.'.replace('.', '$&')] → [false,true,"A","a$&b$&"]
      'abc'.substring(4) → fails: does not lie in
      'abc'.trim(1) → fails: takes 0 argument`));

  it("match and split by pattern", () =>
    expectOutcomes(String.raw`
      ['abc'.matches('b'), 'abc'.matches('a|a.c'), '[+'.matches('[\\[]\\++')] → [false,true,true]
      [',a,,b,,'.split(','), 'ab'.split(''), ''.split(','), ','.split(',')] → [["","a","","b"],["a","b"],[""],[]]
      ['a,b,'.split(',', -1), 'a,b,c'.split(',', 2), 'a b'.split('\\s+').length] → [["a","b",""],["a","b,c"],2]
      'a'.matches('(?=a)a') → fails: lookahead
      'a'.matches('(a)\\1') → fails: backreference
      'a'.matches('(?>a)') → fails: atomic group
      'a'.matches('a*+') → fails: possessive
      'a'.matches('[a-z&&[^b]]') → fails: intersected
      'a'.matches('[\\v]') → fails: the escape
      'a'.matches('\\p{Alpha}') → fails: Alpha
      'a'.matches('(') → fails: missing closing`));

  it("work on collections", () =>
    expectOutcomes(`
      l = context.list; [l.size(), l.isEmpty(), l.contains(7), l.contains('7'), l.indexOf(8), l.get(0)] → [2,false,true,false,1,7]
      o = context.object; [o.size(), o.containsKey('k'), o.containsValue('one'), o.get('1')] → [2,true,true,"one"]
      o = context.object; [o.getOrDefault('k', 1), o.getOrDefault('z', 1), o.keySet(), o.values()] → [null,1,["1","k"],["one",null]]
      [{[1], [1], 1, 1.0, '1'}.size(), {[1]}.contains([1])] → [4,true]
      context.list.get(2) → fails: out of range`));

  it("work on numbers and classes", () =>
    expectOutcomes(`
      [(4294967297).intValue(), (1e30).intValue(), (-1.9).longValue(), (2).doubleValue(), (2.0).toString()] → [1,2147483647,-1,2.0,"2.0"]
      [Math.max(context.n, 2), Math.min(1, 2.5), Math.abs(-3), Math.round(-2.5), Math.round(2.5)] → [42,1.0,3,-2,3]
      [Math.floor(1.5), Math.ceil(1.5), Math.pow(2, 3), Math.sqrt(9)] → [1.0,2.0,8.0,3.0]
      Math.round(-context.big - 0.75) → -18446744073709551617
      [Long.parseLong('-5'), Double.parseDouble('1'), Boolean.parseBoolean('TRUE'), String.valueOf(1)] → [-5,1.0,true,"1"]
      Integer.parseInt('2147483648') → fails: 32 bits`));

  it("work on streams", () =>
    expectOutcomes(`
      [3, 1, 3, 2].stream().distinct().sorted().map(x -> x * 2).filter(x -> x > 2).toList() → [4,6]
      [1, 2].stream().flatMap(x -> [x, x].stream()).substream(1, 3).toList() → [1,2]
      [1, 0].stream().map(x -> 1 % x).limit(1).count() → 1
      s = () -> [1, 4].stream(); [s().sum(), s().average().get(), s().min().get(), s().max().get()] → [5,2.5,1,4]
      s = () -> [1, 4].stream(); [s().reduce((a, b) -> a - b).get(), s().reduce(9, (a, b) -> a - b)] → [-3,4]
      s = [].stream(); [s.anyMatch(x -> true), s.allMatch(x -> false), s.noneMatch(x -> true)] → [false,true,true]
      s = [1].stream(); [s.findFirst().isPresent(), s.findFirst().orElse(2)] → [true,2]
      [].stream().max().get() → fails: is empty
      [1].stream().filter(x -> 'true').count() → fails: must give a boolean
      [1, 'a'].stream().sorted().toList() → fails: cannot order
      s = [1].stream().map(x -> s.count()); s.count() → fails: its own lambdas`));
});
