#include "common/exchange/weights.hpp"

#include <bit>
#include <charconv>
#include <climits>
#include <cmath>

#include "common/core/files.hpp"
#include "common/core/text.hpp"

namespace arena::exchange {
namespace {

namespace fs = std::filesystem;

double from_half(std::uint64_t bits) {
  const int exponent = static_cast<int>(bits >> 10) & 31;
  const int fraction = static_cast<int>(bits) & 1023;
  const double sign = (bits & 0x8000) != 0 ? -1 : 1;
  if (exponent == 31) return fraction == 0 ? sign * INFINITY : NAN;
  return sign * std::ldexp(exponent == 0 ? 2 * fraction : 1024 + fraction, exponent - 25);
}

double from_bits(std::uint64_t bits, NumberType type) {
  switch (type) {
    case NumberType::float16:
      return from_half(bits);
    case NumberType::bfloat16:
      return std::bit_cast<float>(static_cast<std::uint32_t>(bits << 16));
    case NumberType::float32:
      return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    case NumberType::float64:
      return std::bit_cast<double>(bits);
    case NumberType::int32:
      return static_cast<std::int32_t>(bits);
    default:
      return static_cast<double>(static_cast<std::int64_t>(bits));
  }
}

std::uint64_t little_endian(std::string_view bytes) {
  std::uint64_t bits = 0;
  for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte) {
    bits = bits << 8 | static_cast<std::uint8_t>(*byte);
  }
  return bits;
}

std::optional<std::size_t> byte_count(const StoredTensor& stored, const std::string& key) {
  const auto entry = stored.external.find(key);
  if (entry == stored.external.end()) return {};
  const std::string& text = entry->second;
  std::size_t count = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (failure != std::errc() || end != text.data() + text.size()) {
    throw Error("the {} {} is not a number of bytes", key, in_quotes(text));
  }
  return count;
}

// A model from a stranger must not be able to copy other files into a pilot.
fs::path path_inside(const fs::path& folder, const std::string& location) {
  const auto outside = [&] {
    return Error("the file {} is outside the model's folder", in_quotes(location));
  };
  if (location.size() > PATH_MAX || printable(location) != location) {
    throw Error("{} is not a file name", in_quotes(location));
  }
  const fs::path relative(location);
  if (relative.is_absolute() || std::count(relative.begin(), relative.end(), "..") > 0) {
    throw outside();
  }
  std::error_code failure;
  const fs::path base = fs::canonical(folder, failure);
  fs::path path = failure ? fs::path() : fs::canonical(base / relative, failure);
  if (failure) {
    throw Error("can't read {} beside the model: {}", in_quotes(location), failure.message());
  }
  if (*path.lexically_relative(base).begin() == "..") throw outside();
  if (!fs::is_regular_file(path, failure)) {
    throw Error("{} is not a regular file", in_quotes(location));
  }
  return path;
}

}  // namespace

int bytes_per_number(NumberType type) {
  switch (type) {
    case NumberType::boolean:
      return 1;
    case NumberType::float16:
    case NumberType::bfloat16:
      return 2;
    case NumberType::float32:
    case NumberType::int32:
      return 4;
    case NumberType::float64:
    case NumberType::int64:
      return 8;
  }
  throw Error("ONNX data type {} is not supported; export with floats, not quantised",
              static_cast<int>(type));
}

Tensor WeightReader::read(const StoredTensor& stored) {
  const std::size_t width = bytes_per_number(stored.type);
  const std::string_view raw = stored.external.empty() ? stored.raw : external_bytes(stored);
  Tensor tensor = empty_tensor(stored.shape, stored.type, allowance_);
  const std::size_t bytes = raw.size() + stored.listed.size() * width;
  if (bytes != size_of(tensor.shape) * width || raw.size() % width != 0) {
    throw Error("the shape {} takes {} bytes, but there are {}", text_of(tensor.shape),
                size_of(tensor.shape) * width, bytes);
  }
  for (std::size_t at = 0; at < raw.size(); at += width) {
    tensor.terms.push_back({from_bits(little_endian(raw.substr(at, width)), stored.type)});
  }
  for (const double number : stored.listed) {
    const bool fits = number >= 0 && number <= UINT16_MAX;
    if (width == 2 && !fits) {
      throw Error("{} is not the bits of a 16-bit float", number);
    }
    tensor.terms.push_back(
        {width == 2 ? from_bits(static_cast<std::uint64_t>(number), stored.type) : number});
  }
  return tensor;
}

std::string_view WeightReader::external_bytes(const StoredTensor& stored) {
  const auto location = stored.external.find("location");
  if (location == stored.external.end()) throw Error("the name of its file is missing");
  const std::string_view bytes = file(location->second);
  const std::size_t offset = byte_count(stored, "offset").value_or(0);
  const std::optional<std::size_t> length = byte_count(stored, "length");
  if (offset > bytes.size() || length.value_or(0) > bytes.size() - offset) {
    throw Error("the file {} is truncated: it ends after {} bytes", in_quotes(location->second),
                bytes.size());
  }
  return bytes.substr(offset, length.value_or(bytes.size()));
}

const std::string& WeightReader::file(const std::string& location) {
  if (!folder_) {
    throw Error("it is in the file {}; save the model as one file", in_quotes(location));
  }
  const auto [entry, is_new] = files_.try_emplace(path_inside(*folder_, location));
  if (is_new) {
    entry->second = read_file(entry->first, limits::kOnnxBytes);
    file_bytes_ += entry->second.size();
    if (file_bytes_ > limits::kOnnxBytes) {
      throw Error("the files of weights are larger than the limit of {} bytes", limits::kOnnxBytes);
    }
    allowance_.earn(entry->second.size());
  }
  return entry->second;
}

}  // namespace arena::exchange
