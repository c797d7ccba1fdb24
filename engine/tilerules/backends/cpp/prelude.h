using Int = std::int64_t;

// An input that the caller may leave out.
template <class T>
class Input {
 public:
  constexpr Input() = default;
  constexpr Input(T value) : value_(value), given_(true) {}
  constexpr bool given() const { return given_; }
  constexpr operator T() const { return value_; }

 private:
  T value_{};
  bool given_ = false;
};

namespace detail {

using Word = std::uint64_t;
inline constexpr Int lowest = INT64_MIN;

// ---- Whole numbers. Division rounds down. A function that returns bool gives false where 64 bits are too few.

#if defined(__GNUC__) && !defined(TILERULES_PORTABLE)
constexpr bool add(Int a, Int b, Int& to) { return !__builtin_add_overflow(a, b, &to); }
constexpr bool subtract(Int a, Int b, Int& to) { return !__builtin_sub_overflow(a, b, &to); }
constexpr bool multiply(Int a, Int b, Int& to) { return !__builtin_mul_overflow(a, b, &to); }
constexpr Int floor_log2(Int a) { return a < 1 ? 0 : 63 - __builtin_clzll(static_cast<Word>(a)); }
#else
constexpr bool add(Int a, Int b, Int& to) { return (b < 0 ? a >= lowest - b : a <= INT64_MAX - b) && (to = a + b, true); }
constexpr bool subtract(Int a, Int b, Int& to) {
  return (b < 0 ? a <= INT64_MAX + b : a >= lowest + b) && (to = a - b, true);
}
constexpr bool multiply(Int a, Int b, Int& to) {
  const bool fits = a > 0 ? (b > 0 ? a <= INT64_MAX / b : b >= lowest / a)
                          : (b > 0 ? a >= lowest / b : a == 0 || b >= INT64_MAX / a);
  return fits && (to = a * b, true);
}
constexpr Int floor_log2(Int a) {
  Int exponent = 0;
  for (; a > 1; a /= 2) ++exponent;
  return exponent;
}
#endif

// Without the branches of &&, which a processor would have to guess one by one.
template <class... Tests>
constexpr bool all_of(Tests... tests) {
  return (Word{!tests} + ...) == 0;
}

constexpr Int min(Int a, Int b) { return a < b ? a : b; }
constexpr Int max(Int a, Int b) { return a > b ? a : b; }
constexpr Int pow2(Int a) { return Int{1} << a; }
constexpr Int floor_mod(Int a, Int b) {
  if (a >= 0 && b > 0) return a % b;
  const Int rest = b == 0 || b == -1 ? 0 : a % b;
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}
constexpr Int floor_div(Int a, Int b) { return (a | b) >= 0 ? a / b : a / b - (b > 0 ? a % b < 0 : a % b > 0); }
constexpr Int ceil_div(Int a, Int b) { return a / b + (a % b != 0 && (a < 0) == (b < 0)); }
constexpr Int padding(Int a, Int b) { return floor_mod(a, b) == 0 ? 0 : b - floor_mod(a, b); }

// The same where a >= 0 and b > 0, and both fit T.
template <class T = Word>
constexpr Int over(Int a, Int b) {
  return static_cast<Int>(static_cast<T>(a) / static_cast<T>(b));
}
template <class T = Word>
constexpr Int modulo(Int a, Int b) {
  return static_cast<Int>(static_cast<T>(a) % static_cast<T>(b));
}
template <class T = Word>
constexpr Int over_up(Int a, Int b) {
  return static_cast<Int>((static_cast<Word>(a) + static_cast<Word>(b) - 1) / static_cast<Word>(b));
}
template <>
constexpr Int over_up<std::uint32_t>(Int a, Int b) {
  return over<std::uint32_t>(a, b) + (modulo<std::uint32_t>(a, b) != 0);
}

// The same where b is a power of two.
constexpr Int shifted(Int a, Int b) { return a < 0 ? ~(~a >> floor_log2(b)) : a >> floor_log2(b); }
constexpr Int low_bits(Int a, Int b) { return static_cast<Int>(static_cast<Word>(a) & static_cast<Word>(b - 1)); }
constexpr Int low_padding(Int a, Int b) {
  return static_cast<Int>((0 - static_cast<Word>(a)) & static_cast<Word>(b - 1));
}

constexpr bool gcd(Int a, Int b, Int& to) {
  Word x = a < 0 ? 0 - static_cast<Word>(a) : static_cast<Word>(a);
  Word y = b < 0 ? 0 - static_cast<Word>(b) : static_cast<Word>(b);
  while (y != 0) {
    const Word rest = x % y;
    x = y;
    y = rest;
  }
  return x >> 63 == 0 && (to = static_cast<Int>(x), true);
}

template <class T = Word>
constexpr Int largest_divisor(Int number, Int at_most) {
  if (number == at_most || modulo<T>(number, at_most) == 0) return at_most;
  Int divisor = at_most;
  if (at_most > over<T>(number, at_most)) {  // a divisor above the root pairs with one below it
    Int partner = over<T>(number, at_most) + 1;
    for (; partner * partner <= number; ++partner) {
      if (modulo<T>(number, partner) == 0) return over<T>(number, partner);
    }
    divisor = partner - 1;
  }
  while (modulo<T>(number, divisor) != 0) --divisor;
  return divisor;
}

inline constexpr Word ramp[] = {~Word{0}, ~Word{0}, ~Word{0}, ~Word{0}, 0, 0, 0};

// Compilers limit the length of a fold.
template <bool... Flag>
struct Flags;
template <bool... Flag>
inline constexpr bool all_true = std::is_same_v<Flags<true, Flag...>, Flags<Flag..., true>>;

// Room for a T that is set piece by piece. C++17 has constant expressions fill it first, which other calls can skip.
template <class T>
union Room {
  char nothing;
  T it;
  constexpr explicit Room(char any) : nothing(any) {}
  constexpr Room() : it() {}
};
template <class T>
TILERULES_INLINE constexpr Room<T> room() {
  return TILERULES_MUST_FILL ? Room<T>() : Room<T>(0);
}

}  // namespace detail

// Whole numbers. A call refuses a list that was given more than `most` of them.
template <Int Most>
class List {
 public:
  static constexpr Int most = Most;
  TILERULES_INLINE constexpr List() {
    lengths_.it[0] = lengths_.it[1] = lengths_.it[2] = lengths_.it[3] = 0;
  }
  template <class... T, std::enable_if_t<detail::all_true<std::is_integral_v<T>...>, int> = 0>
  TILERULES_INLINE constexpr List(T... lengths) {
    const Int all[] = {static_cast<Int>(lengths)...};
    take(all, sizeof...(T));
  }
  template <class T, class Count, std::enable_if_t<std::is_integral_v<T> && std::is_integral_v<Count>, int> = 0>
  TILERULES_INLINE constexpr List(const T* lengths, Count count) {
    take(lengths, static_cast<std::uint64_t>(count));
  }
  TILERULES_INLINE constexpr List(const List& other) { *this = other; }
  TILERULES_INLINE constexpr List& operator=(const List& other) {
    size_ = other.size_, elements_ = other.elements_;
    lengths_.it[0] = other[0], lengths_.it[1] = other[1], lengths_.it[2] = other[2], lengths_.it[3] = other[3];
    if (size_ > few && size_ <= most) copy_the_rest(other);
    return *this;
  }
  template <Int Other>
  constexpr List(const List<Other>& other) : List(other.data(), other.size() > Other ? -1 : detail::max(other.size(), 0)) {
    if (!other.given()) size_ = -1;
  }
  // An input that is left out.
  TILERULES_INLINE static constexpr List none() { return List(nullptr); }

  constexpr void push_back(Int length) {
    if (size_ < 0) size_ = 0;
    if (size_ < most) lengths_.it[size_] = length;
    if (size_ <= most) ++size_;
    elements_ = -1;
  }
  constexpr bool given() const { return size_ >= 0; }
  constexpr Int size() const { return size_; }
  constexpr const Int* data() const { return lengths_.it; }
  constexpr Int operator[](Int at) const { return lengths_.it[at]; }
  // The product, or -1 if it has not been worked out. It is known only of four lengths or fewer, none negative.
  constexpr Int known_elements() const { return elements_; }

 private:
  static constexpr Int few = 4;  // these are always set, so that most copies take no loop
  TILERULES_INLINE constexpr explicit List(std::nullptr_t) : List() { size_ = -1; }
  template <class T>
  TILERULES_INLINE constexpr void take(const T* lengths, std::uint64_t count) {
    using detail::Word;
    const auto item = [&](Int place, Word at) TILERULES_INLINE {
      return static_cast<Word>(lengths_.it[place] = static_cast<Int>(lengths[at]));
    };
    if (count - 1 < few) {  // with no branch on the count: past the end it reads an earlier length, which counts as 1
      const Word a = item(0, 0), b = item(1, (count + 2) / 4), c = item(2, (count + 1) / 4 * 2), d = item(3, count - 1);
      const Word* is_there = detail::ramp + (few - count);
      const Word ab = a * (((b - 1) & is_there[1]) + 1), cd = (((c - 1) & is_there[2]) + 1) * (((d - 1) & is_there[3]) + 1);
      size_ = static_cast<Int>(count), elements_ = static_cast<Int>(ab * cd);
      if ((a | b | c | d | ab | cd) >> 31 == 0) return;
    }
    lengths_.it[0] = lengths_.it[1] = lengths_.it[2] = lengths_.it[3] = 0;
    size_ = count > most ? most + 1 : 0;
    for (Word at = 0; at < count && count <= most; ++at) push_back(static_cast<Int>(lengths[at]));
  }
  constexpr void copy_the_rest(const List& other) {
    for (Int at = few; at < size_; ++at) lengths_.it[at] = other[at];
  }

  Int size_ = 0, elements_ = 1;
  using Lengths = Int[static_cast<std::size_t>(most)];
  detail::Room<Lengths> lengths_ = detail::room<Lengths>();
};

// Axis lengths. Shape{} is a scalar's.
using Shape = List<@RANK@>;

namespace detail {

// ---- float32

constexpr float float32(Int a) { return static_cast<float>(static_cast<double>(a)); }
constexpr bool float32_div_is_finite(float a, float b) {
  const double limit = 0x1.ffffffp127 * static_cast<double>(b < 0 ? -b : b);
  return static_cast<double>(a < 0 ? -a : a) < limit;
}
constexpr bool float32_mul_is_finite(float a, float b) {
  const double product = static_cast<double>(a) * static_cast<double>(b);
  return product < 0x1.ffffffp127 && product > -0x1.ffffffp127;
}
// By Newton's method, since std::sqrt is not constexpr. A double has enough spare digits to round as that does.
constexpr float float32_sqrt(float a) {
  if (a <= 0) return a;
  const double number = static_cast<double>(a);
  double root = number + 1;
  for (double next = root / 2; next < root; next = (root + number / root) / 2) root = next;
  return static_cast<float>(root);
}
template <class Float>
constexpr Int float32_bits(Float a) {
#if defined(TILERULES_HAS_BIT_CAST)
  return __builtin_bit_cast(std::uint32_t, a);
#else
  std::uint32_t bits = 0;
  std::memcpy(&bits, &a, sizeof bits);  // C++17 has no constexpr way
  return bits;
#endif
}
constexpr bool is_finite(float a) { return a >= -0x1.fffffep127f && a <= 0x1.fffffep127f; }

// ---- Lists

// Some items of a List, which must outlive it.
struct View {
  const Int* items = nullptr;
  Int count = 0;
  constexpr View() = default;
  constexpr View(const Int* first, Int length) : items(first), count(length) {}
  template <Int Most>
  constexpr View(const List<Most>& list) : items(list.data()), count(list.size()) {}
  constexpr const Int* begin() const { return items; }
  constexpr const Int* end() const { return items + count; }
};

constexpr Int len(View a) { return a.count; }
constexpr Int axis(View a, Int at) { return a.items[at < 0 ? at + a.count : at]; }
constexpr View slice(View a, Int start, Int stop) {
  start = start < 0 ? max(start + a.count, 0) : min(start, a.count);
  stop = stop < 0 ? max(stop + a.count, 0) : min(stop, a.count);
  return View(a.items + start, max(stop - start, 0));
}
// `Items` is a List with room for the result.
template <class Items = Shape>
constexpr Items join(View a, View b) {
  Items both;
  TILERULES_SHORT_LOOP
  for (const Int item : a) both.push_back(item);
  TILERULES_SHORT_LOOP
  for (const Int item : b) both.push_back(item);
  return both;
}
template <class Items = Shape>
constexpr Items copy(View a) {
  return join<Items>(a, View());
}
template <class Items = Shape, class... T>
constexpr Items list_of(T... items) {
  Items all;
  [[maybe_unused]] const int in_order[] = {0, (all.push_back(items), 0)...};  // too long for a fold
  return all;
}
template <class Items = Shape>
constexpr Items counted(Int start, Int stop) {
  Items all;
  for (; start < stop; ++start) all.push_back(start);
  return all;
}
constexpr bool is_in(Int wanted, View a) {
  TILERULES_SHORT_LOOP
  for (const Int item : a) {
    if (item == wanted) return true;
  }
  return false;
}
constexpr bool same(View a, View b) {
  TILERULES_SHORT_LOOP
  for (Int at = 0; at < a.count && a.count == b.count; ++at) {
    if (a.items[at] != b.items[at]) return false;
  }
  return a.count == b.count;
}
constexpr Int least(View a) {
  Int found = INT64_MAX;
  TILERULES_SHORT_LOOP
  for (const Int item : a) found = min(found, item);
  return found;
}
constexpr Int greatest(View a) {
  Int found = lowest;
  TILERULES_SHORT_LOOP
  for (const Int item : a) found = max(found, item);
  return found;
}
constexpr bool prod(View a, Int& to) {
  to = 1;
  TILERULES_SHORT_LOOP
  for (const Int item : a) {
    if (!multiply(to, item, to)) return is_in(0, a) && (to = 0, true);
  }
  return true;
}
// Where the whole is known to fit. A zero may follow factors that do not.
constexpr Int prod(View a) {
  Word product = 1;
  TILERULES_SHORT_LOOP
  for (const Int item : a) product *= static_cast<Word>(item);
  return static_cast<Int>(product);
}
constexpr bool sum(View a, Int& to) {
  to = 0;
  TILERULES_SHORT_LOOP
  for (const Int item : a) {
    if (!add(to, item, to)) return false;
  }
  return true;
}
constexpr Int first_negative(View a) {
  for (Int at = 0; at < a.count; ++at) {
    if (a.items[at] < 0) return at;
  }
  return -1;
}
template <Int Most>
constexpr bool has_negative(const List<Most>& a) {
  return a.known_elements() < 0 && first_negative(a) >= 0;
}
template <Int Most>
constexpr bool is_in(Int wanted, const List<Most>& a) {
  return wanted == 0 && a.known_elements() >= 0 ? a.known_elements() == 0 : is_in(wanted, View(a));
}
template <Int Most>
constexpr bool prod(const List<Most>& a, Int& to) {
  return (to = a.known_elements()) >= 0 || prod(View(a), to);
}
// Of a[:stop]. For a few axes this takes no loop, whose end would be a guess.
constexpr bool prod_before(View a, Int stop, Int& to) { return prod(slice(a, 0, stop), to); }
template <Int Most>
constexpr bool prod_before(const List<Most>& a, Int stop, Int& to) {
  if (a.known_elements() <= 0) return prod_before(View(a), stop, to);
  const Int products[] = {1, a[0], a[0] * a[1], a[0] * a[1] * a[2], a.known_elements()};
  return to = products[stop < 0 ? max(stop + a.size(), 0) : min(stop, a.size())], true;
}

// What a search runs through. A step of 0 halves.
struct Candidates {
  Int next = 0, stop = 0, step = 1;
  constexpr Candidates begin() const { return *this; }
  constexpr Candidates end() const { return *this; }
  constexpr Int operator*() const { return next; }
  constexpr void operator++() { next = step != 0 ? next + step : next > 0 ? over(next, 2) : -1; }
  constexpr bool operator!=(const Candidates&) const { return step > 0 ? next < stop : next > stop; }
};
constexpr Candidates halvings(Int start) { return {max(start, 0), -1, 0}; }
constexpr Candidates count_down(Int start, Int step) { return {start, 0, -max(step, 1)}; }
constexpr Candidates count_up(Int start, Int stop) { return {start, stop, 1}; }

// ---- Refusals and warnings. A call keeps each message's figures, and words them only when asked.

enum class State : unsigned char { answered, refused, absent, overflowed, too_long };
enum class Tag : Int { message, number, flag, real, name, list, also };

template <class Choice>
constexpr bool given(Choice choice) {
  return choice != Choice{};
}
constexpr const char* advice(Int negative) {
  return negative == -1 ? "give the real length in place of a dynamic one" : "give 0 or more";
}

constexpr const char* not_finite(float a) { return a > 0 ? "inf" : a < 0 ? "-inf" : "nan"; }

class Printer {
 public:
  Printer(char* buffer, std::size_t capacity) : buffer_(buffer), capacity_(capacity) {}

  // Each figure is its Tag and then its value, in `words` or in `texts`.
  const char* message(const Int* words, const Int* end, const char* const* texts) {
    const char* rest = words == end ? "" : (++words, *texts++);
    for (; *rest != '\0'; ++rest) {
      if (*rest != '{' || rest[1] == '{') {
        rest += (*rest == '{' || *rest == '}') && rest[1] == *rest;
        put(*rest);
        continue;
      }
      rest = std::strchr(rest, '}');
      const Tag tag = static_cast<Tag>(*words++);
      if (tag == Tag::name) put(*texts++);
      if (tag == Tag::number) number(*words++);
      if (tag == Tag::flag) put(*words++ != 0 ? "true" : "false");
      if (tag == Tag::real) real(static_cast<std::uint32_t>(*words++));
      if (tag == Tag::list) words = list(View(words + 1, *words));
    }
    for (; is_also(words, end); ++words) {
      put(is_also(words + 1, end) ? ", " : " and ");
      put(std::strstr(*texts++, ": give ") + 7);
    }
    if (capacity_ == 0) return "";
    if (used_ >= capacity_) {  // cut it short, but not inside a character
      for (used_ = capacity_ - 1; used_ > 0 && (buffer_[used_] & 0xC0) == 0x80;) --used_;
    }
    buffer_[used_] = '\0';
    return buffer_;
  }

 private:
  static bool is_also(const Int* words, const Int* end) { return words != end && static_cast<Tag>(*words) == Tag::also; }
  void put(char letter) {
    if (used_ < capacity_) buffer_[used_++] = letter;
  }
  void put(const char* text) {
    while (*text != '\0') put(*text++);
  }
  void number(Int value) {
    char text[24];
    std::snprintf(text, sizeof text, "%lld", static_cast<long long>(value));
    put(text);
  }
  const Int* list(View items) {
    put('[');
    for (Int at = 0; at < items.count; ++at) put(at > 0 ? ", " : ""), number(items.items[at]);
    put(']');
    return items.end();
  }
  // In the fewest digits that give this float32, with a point whatever the locale.
  void real(std::uint32_t bits) {
    float value = 0;
    std::memcpy(&value, &bits, sizeof value);
    char text[48], digits[48];
    for (int places = 0; places < 9; ++places) {
      std::snprintf(text, sizeof text, "%.*e", places, static_cast<double>(value));
      const double read = std::strtod(text, nullptr);
      if (read < 3.4028235e38 && read > -3.4028235e38 && float32_bits(static_cast<float>(read)) == bits) break;
    }
    const char* mark = text;
    Int count = 0;
    for (; *mark != 'e' && *mark != '\0'; ++mark) {
      if (*mark >= '0' && *mark <= '9') digits[count++] = *mark;
    }
    const Int exponent = *mark == 'e' ? std::strtol(mark + 1, nullptr, 10) : 0;
    const bool plain = exponent >= -4 && exponent < 16;
    const Int point = plain ? exponent + 1 : 1;
    put(text[0] == '-' ? "-" : "");
    for (Int at = min(point - 1, 0); at < max(count, point + plain); ++at) {
      put(at == point ? "." : "");
      put(at >= 0 && at < count ? digits[at] : '0');
    }
    put(plain ? "" : mark);
  }

  char* buffer_;
  std::size_t capacity_, used_ = 0;
};

// The warnings of one call, and after them its refusal. Every way to refuse returns false.
template <int Words, int Texts>
class Notes {
 public:
  template <class... Figures>
  TILERULES_RARE constexpr void warn(const char* text, Figures... figures) {
    note(text, figures...);
    ++warnings_;
  }
  template <class... Figures>
  TILERULES_RARE constexpr bool refuse(const char* text, Figures... figures) {
    return stop(State::refused, text, figures...);
  }
  template <class... Figures>
  TILERULES_RARE constexpr bool absent(const char* text, Figures... figures) {
    return stop(State::absent, text, figures...);
  }
  TILERULES_RARE constexpr bool overflow(const char* text) { return stop(State::overflowed, text); }
  TILERULES_RARE constexpr bool too_long(const char* text) { return stop(State::too_long, text); }
  // Takes a message for each input that is missing, and null for the others.
  template <class... Text>
  TILERULES_RARE constexpr bool lack(Text... texts) {
    for (const char* text : {texts...}) {
      if (text != nullptr) state_ == State::answered ? void(refuse(text)) : keep(Tag::also, text);
    }
    return false;
  }
  // For a search that passes over a refused candidate. An absent fact or an overflow says nothing about the candidate,
  // so it stands, unless the search only gives a hint.
  constexpr bool forgive(State worst = State::refused) {
    if (state_ == State::answered || state_ > worst) return state_ == State::answered;
    state_ = State::answered;
    words_ = refusal_.word;
    texts_ = refusal_.text;
    return true;
  }

  constexpr State state() const { return state_; }
  constexpr int warnings() const { return state_ == State::answered ? warnings_ : 0; }
  // An index of -1 is the refusal.
  constexpr const char* pattern(int index) const { return has(index) ? kept_.it.texts[place(index).text] : ""; }
  const char* worded(int index, char* buffer, std::size_t capacity) const {
    Printer printer(buffer, capacity);
    if (!has(index)) return printer.message(nullptr, nullptr, nullptr);
    const Kept& kept = kept_.it;
    return printer.message(kept.words + place(index).word, kept.words + words_, kept.texts + place(index).text);
  }

 private:
  struct Place {
    int word, text;
  };
  struct Kept {
    Int words[static_cast<std::size_t>(Words)];
    const char* texts[static_cast<std::size_t>(Texts)];
    Place starts[static_cast<std::size_t>(Texts)];
  };

  constexpr bool has(int index) const { return index < 0 ? state_ != State::answered : index < warnings(); }
  constexpr Place place(int index) const { return index < 0 ? refusal_ : kept_.it.starts[index]; }
  template <class... Figures>
  constexpr bool stop(State state, const char* text, Figures... figures) {
    state_ = state;
    refusal_ = {words_, texts_};
    note(text, figures...);
    return false;
  }
  template <class... Figures>
  constexpr void note(const char* text, Figures... figures) {
    kept_.it.starts[warnings_] = {words_, texts_};
    keep(Tag::message, text);
    (keep(figures), ...);
  }
  constexpr void word(Int value) { kept_.it.words[words_++] = value; }
  constexpr void keep(Tag tag, Int value) { word(static_cast<Int>(tag)), word(value); }
  constexpr void keep(Tag tag, const char* text) { word(static_cast<Int>(tag)), kept_.it.texts[texts_++] = text; }
  constexpr void keep(Int value) { keep(Tag::number, value); }
  constexpr void keep(bool value) { keep(Tag::flag, Int{value}); }
  constexpr void keep(float value) { keep(Tag::real, float32_bits(value)); }
  constexpr void keep(const char* name) { keep(Tag::name, name); }
  constexpr void keep(View items) {
    keep(Tag::list, items.count);
    for (const Int item : items) word(item);
  }

  State state_ = State::answered;
  int warnings_ = 0, words_ = 0, texts_ = 0;
  Place refusal_{};
  Room<Kept> kept_ = room<Kept>();
};

// What every Result has. Without a buffer, a message holds {name} in place of each figure.
template <int Words, int Texts>
struct Outcome {
  constexpr bool ok() const { return notes_.state() == State::answered; }
  constexpr bool overflowed() const { return notes_.state() == State::overflowed; }
  constexpr bool warned() const { return notes_.warnings() > 0; }
  constexpr int warning_count() const { return notes_.warnings(); }
  // The refusal, or else the first warning, or else "".
  constexpr const char* message() const { return notes_.pattern(ok() ? 0 : -1); }
  const char* message(char* buffer, std::size_t capacity) const { return notes_.worded(ok() ? 0 : -1, buffer, capacity); }
  constexpr const char* warning(int index) const { return notes_.pattern(index < 0 ? Texts : index); }
  const char* warning(int index, char* buffer, std::size_t capacity) const {
    return notes_.worded(index < 0 ? Texts : index, buffer, capacity);
  }

  Notes<Words, Texts> notes_;
};

template <std::size_t Size>
bool write(const void* data, void* buffer, std::size_t capacity) {
  return buffer != nullptr && Size <= capacity && std::memcpy(buffer, data, Size);
}

}  // namespace detail
