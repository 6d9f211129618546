// Where one live arena is kept between runs of the server: its last checkpoint, and the pilots that
// are launched into it now.
#pragma once

#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "proto/store.pb.h"

namespace arena {

// Ready once it is on the disk, with the reason if that failed.
using Writing = std::future<std::optional<std::string>>;

inline bool under_way(const Writing& writing) {
  return writing.valid() && writing.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

// Waits for it, if there is one.
inline std::optional<std::string> failure_of(Writing& writing) {
  return writing.valid() ? writing.get() : std::nullopt;
}

struct Launches {
  proto::Launches list;
  std::vector<std::shared_ptr<const std::string>> pilots;  // a file for each in the list
};

class Shelf {
 public:
  virtual ~Shelf() = default;

  // These two are for the server's start, and throw if what they read is damaged. A checkpoint's
  // part 0 is a proto::Checkpoint, and the others hold the ships' nets.
  virtual std::optional<std::string> part(int number) = 0;
  virtual std::optional<Launches> launches() = 0;

  // The last checkpoint stays until the next is completed, with its last part and its part 0.
  virtual Writing put_part(int number, std::string bytes) = 0;
  virtual Writing complete(int number, std::string bytes, std::string header) = 0;
  virtual Writing put_launches(Launches launches) = 0;
};

// Gives the shelf for an arena and the signature of its settings.
using Vault = std::function<std::shared_ptr<Shelf>(const std::string&, const std::string&)>;

}  // namespace arena
