using Memory = ::platform_ascendc::CoreMemType;

// One call of a tiling function. It reads the context, and logs the first fault that it meets.
class Glue {
 public:
  Glue(::gert::TilingContext* context, const char* table) : context_(context), table_(table) {
    if (context == nullptr) fail("the tiling context is null");
    else if (context->GetPlatformInfo() == nullptr) fail("the tiling context has no platform information");
  }
  bool failed() const { return failed_; }
  __attribute__((format(printf, 2, 3))) ::ge::graphStatus fail(const char* format, ...) {
    if (failed_) return ::ge::GRAPH_FAILED;
    char why[1024], text[2048];
    std::va_list figures;
    va_start(figures, format);
    std::vsnprintf(why, sizeof why, format, figures);
    va_end(figures);
    std::snprintf(text, sizeof text, "%s: %s", table_, why);
    return refuse(text);
  }

  // ---- The platform

  ::platform_ascendc::PlatformAscendC soc() const {
    return ::platform_ascendc::PlatformAscendC(context_->GetPlatformInfo());
  }
  std::uint32_t arch() const { return static_cast<std::uint32_t>(soc().GetCurNpuArch()); }
  Int bytes_of(Memory memory) const {
    std::uint64_t bytes = 0;
    soc().GetCoreMemSize(memory, bytes);
    return bytes > INT64_MAX / 2 ? 0 : static_cast<Int>(bytes);  // it takes its reserve even from a size of 0
  }
  Int system_share(Int least) const { return detail::max(least, soc().GetLibApiWorkSpaceSize()); }

  // ---- Inputs. Reading what the context lacks makes the next `set` leave its input out.

  template <class Member, class Value>
  void set(Member& member, const Value& value) {
    if (!lacks_) member = value;
    lacks_ = false;
  }

  struct Tensor {
    const ::gert::StorageShape* shapes;
    const ::gert::CompileTimeTensorDesc* description;
  };
  // By its index in the operator's definition. GetInputShape would count only the tensors that are there.
  Tensor input(std::size_t index, std::size_t item = 0) const {
    return {context_->GetDynamicInputShape(index, item), context_->GetDynamicInputDesc(index, item)};
  }
  Tensor output(std::size_t index) const { return {context_->GetOutputShape(index), context_->GetOutputDesc(index)}; }

  bool given(Tensor tensor) { return tensor.shapes != nullptr && tensor.description != nullptr; }
  Shape shape(Tensor tensor) { return has(given(tensor)) ? lengths(tensor.shapes->GetStorageShape()) : Shape{}; }
  Shape origin_shape(Tensor tensor) { return has(given(tensor)) ? lengths(tensor.shapes->GetOriginShape()) : Shape{}; }
  Dtype dtype(Tensor tensor) { return has(given(tensor)) ? known(tensor.description->GetDataType()) : Dtype{}; }
  Int elements(Tensor tensor) {
    if (!has(given(tensor))) return 0;
    const ::gert::Shape& axes = tensor.shapes->GetStorageShape();
    for (std::size_t at = 0; at < axes.GetDimNum(); ++at) {
      if (axes.GetDim(at) < 0) fail("a tensor has an axis of length %lld; give its real length", wide(axes.GetDim(at)));
    }
    const Int product = axes.GetShapeSize();
    if (product < 0) fail("a tensor has more elements than 64 bits can count");
    return product;
  }
  template <class T>
  T common(const char* source, T (Glue::*read)(Tensor), std::initializer_list<Tensor> tensors) {
    const Tensor first = *tensors.begin();
    const T value = (this->*read)(first);
    for (const Tensor other : tensors) {
      if (given(other) != given(first) || !alike((this->*read)(other), value)) fail("the tensors of %s differ", source);
    }
    return value;
  }

  Int tensors_count(std::size_t index) {
    std::size_t count = 0;
    while (given(input(index, count))) ++count;
    return static_cast<Int>(count);
  }
  template <class Items>
  Items tensors_elements(std::size_t index) {
    Items items;
    for (std::size_t at = 0; given(input(index, at)); ++at) items.push_back(elements(input(index, at)));
    return items;
  }
  Dtype tensors_dtype(std::size_t index) {
    const Dtype first = dtype(input(index));
    for (std::size_t at = 1; given(input(index, at)); ++at) {
      if (dtype(input(index, at)) != first) fail("the tensors of input %zu differ in their dtypes", index);
    }
    return first;
  }

  Int attr_int(std::size_t index) { return value_at(attr(&::gert::RuntimeAttrs::GetInt, index)); }
  float attr_float(std::size_t index) { return value_at(attr(&::gert::RuntimeAttrs::GetFloat, index)); }
  bool attr_bool(std::size_t index) { return value_at(attr(&::gert::RuntimeAttrs::GetBool, index)); }
  Dtype attr_dtype(std::size_t index) {
    const std::int64_t* number = attr(&::gert::RuntimeAttrs::GetInt, index);
    return number != nullptr ? known(*number) : Dtype{};
  }
  std::string_view attr_string(std::size_t index) {
    const char* text = attr(&::gert::RuntimeAttrs::GetStr, index);
    return text != nullptr ? text : "";
  }
  template <class Items>
  Items attr_list_int(std::size_t index) {
    Items items;
    const auto* list = attr(&::gert::RuntimeAttrs::GetListInt, index);
    for (std::size_t at = 0; list != nullptr && at < list->GetSize(); ++at) items.push_back(list->GetData()[at]);
    return items;
  }
  Int attr_item(std::size_t index) {
    const Shape items = attr_list_int<Shape>(index);
    if (items.size() > 1) fail("attribute %zu has several items; give one", index);
    return has(items.size() > 0) ? items[0] : 0;
  }
  // `text` ends in a null.
  template <class Choice>
  Choice choice(const char* wanted, std::string_view text, std::initializer_list<std::pair<const char*, Choice>> all) {
    for (const auto& each : all) {
      if (text == each.first) return each.second;
    }
    if (!lacks_) fail("%s, not '%.80s'", wanted, text.data());
    return Choice{};
  }

  Int deterministic() { return setting(context_->GetDeterministic()); }
  Int deterministic_level() { return setting(context_->GetDeterministicLevel()); }

  // ---- Results

  // Logs a refusal or the warnings, and stores the tiling data.
  template <class Result>
  void data(const Result& r) {
    char text[2048];
    if (!r.ok()) return void(refuse(r.message(text, sizeof text)));
    for (int at = 0; at < r.warning_count(); ++at) {
      r.warning(at, text, sizeof text);
      TILERULES_LOG_WARNING(context_, text);
    }
    ::gert::TilingData* raw = context_->GetRawTilingData();
    if (raw == nullptr) return void(fail("the tiling context has no buffer for the tiling data"));
    if (r.write(raw->GetData(), raw->GetCapacity())) return raw->SetDataSize(r.data_size());
    fail("the tiling data takes %zu bytes, and its buffer holds %zu; register a larger size", r.data_size(),
         raw->GetData() != nullptr ? raw->GetCapacity() : 0);
  }
  template <class T>
  void tiling_key(T value) {
    store("tiling_key", &::gert::TilingContext::SetTilingKey, value);
  }
  template <class T>
  void block_dim(T value) {
    store("block_dim", &::gert::TilingContext::SetSimdNumBlocks, value);
  }
  template <class T>
  void local_memory_bytes(T value) {
    if (value != 0) store("local_memory_bytes", &::gert::TilingContext::SetDynUBufSize, value);
  }
  template <class T>
  void schedule_mode(T value) {
    if (value != 0) store("schedule_mode", &::gert::TilingContext::SetScheduleMode, value);
  }
  template <class T>
  void workspace_bytes(T value, Int share) {
    if (failed_ || !fits("workspace_bytes", value, SIZE_MAX - static_cast<std::size_t>(share))) return;
    std::size_t* sizes = context_->GetWorkspaceSizes(1);
    if (sizes == nullptr) return void(fail("the tiling context has no room for a workspace size"));
    *sizes = static_cast<std::size_t>(value) + static_cast<std::size_t>(share);
  }
  ::ge::graphStatus status() const { return failed_ ? ::ge::GRAPH_FAILED : ::ge::GRAPH_SUCCESS; }

 private:
  ::ge::graphStatus refuse([[maybe_unused]] const char* text) {
    TILERULES_LOG_ERROR(context_, text);
    failed_ = true;
    return ::ge::GRAPH_FAILED;
  }
  bool has(bool is_there) {
    lacks_ = lacks_ || !is_there;
    return is_there;
  }
  static long long wide(Int value) { return value; }
  static bool alike(const Shape& a, const Shape& b) {
    return a.size() == b.size() && (a.size() > Shape::most || detail::same(a, b));  // the table refuses longer ones
  }
  template <class T>
  static bool alike(T a, T b) {
    return a == b;
  }
  static Shape lengths(const ::gert::Shape& axes) {
    Shape all;
    for (std::size_t at = 0; at < axes.GetDimNum(); ++at) all.push_back(axes.GetDim(at));
    return all;
  }
  Dtype known(Int number) {
    const Dtype found = dtype_numbered(number);
    if (found == Dtype{}) fail("the rules have no dtype for the ge::DataType %lld", wide(number));
    return found;
  }
  template <class T>
  const T* attr(const T* (::gert::RuntimeAttrs::*get)(std::size_t) const, std::size_t index) {
    const ::gert::RuntimeAttrs* all = context_->GetAttrs();
    const T* found = all != nullptr && index < all->GetAttrNum() ? (all->*get)(index) : nullptr;
    has(found != nullptr);
    return found;
  }
  template <class T>
  static T value_at(const T* place) {
    return place != nullptr ? *place : T{};
  }
  Int setting(std::int32_t value) { return has(value != INT32_MAX) ? value : 0; }
  template <class T>
  bool fits(const char* name, T value, std::uint64_t most) {
    if (value > 0 ? static_cast<std::uint64_t>(value) <= most : value == 0) return true;
    return fail("%s is %s%llu, which the tiling context cannot hold", name, value > 0 ? "" : "-",
                value > 0 ? static_cast<unsigned long long>(value) : 0 - static_cast<unsigned long long>(value)), false;
  }
  template <class Stored, class T>
  void store(const char* name, ::ge::graphStatus (::gert::TilingContext::*put)(Stored), T value) {
    if (failed_ || !fits(name, value, static_cast<Stored>(-1))) return;
    if ((context_->*put)(static_cast<Stored>(value)) != ::ge::GRAPH_SUCCESS) fail("the tiling context did not take %s", name);
  }

  ::gert::TilingContext* context_;
  const char* table_;
  bool failed_ = false, lacks_ = false;
};
