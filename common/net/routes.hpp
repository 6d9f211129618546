// What a server does with the requests that reach its port.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "common/net/link.hpp"

namespace arena::net {

struct Page {
  unsigned status = 200;
  std::string body;
  std::string content_type = "text/plain; charset=utf-8";
};

inline Page refusal_page(const std::exception& limit) {
  return {503, std::string(limit.what()) + "\n"};
}

struct Routes {
  std::function<Page(std::string_view path)> page;
  std::function<void(std::shared_ptr<Link>)>
      link;  // a WebSocket opened at /ws; if unset, that is a page too
};

}  // namespace arena::net
