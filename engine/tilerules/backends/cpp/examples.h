namespace {

int examples = 0, failures = 0;
[[maybe_unused]] const char* place = "";
[[maybe_unused]] char text[16384];

[[maybe_unused]] void expect(bool holds, const char* what) {
  if (!holds) std::printf("%s: expected %s\n", place, what), ++failures;
}

template <class Result>
bool says(const Result& r, const char* words) {
  bool found = !r.ok() && std::strstr(r.message(text, sizeof text), words) != nullptr;
  for (int at = 0; at < r.warning_count(); ++at)
    found |= std::strstr(r.warning(at, text, sizeof text), words) != nullptr;
  return found;
}
