// A real port on loopback that keeps the links which reach it.
#pragma once

#include <gmock/gmock.h>

#include "common/net/acceptor.hpp"
#include "common/net/dial.hpp"
#include "tests/support/process.hpp"

namespace arena::test {

struct Port {
  explicit Port(net::ConnectionLimits limits = {})
      : acceptor(loop, {"127.0.0.1", 0}, identity,
                 {{}, [this](const auto& link) { links.push_back(link); }}, limits) {}

  // `holds` may also depend on what the loop doesn't watch.
  void await(const std::function<bool()>& holds) {
    const auto deadline = net::Clock::now() + std::chrono::seconds(100);
    while (!loop.run_until(holds, std::chrono::milliseconds(1))) {
      if (net::Clock::now() > deadline) throw std::runtime_error("it never happened");
    }
  }

  struct Outcome {
    std::shared_ptr<net::Link> link;
    std::string failure;
  };

  Outcome dial(const std::string& fingerprint = "") {
    std::optional<Outcome> outcome;
    net::dial(loop, acceptor.address(), fingerprint,
              [&](const auto& link, const std::string& why) { outcome = {link, why}; });
    await([&] { return outcome.has_value(); });
    return *outcome;
  }

  TempFolder folder;
  std::string pem = folder.write("server.pem", net::new_certificate_and_key());
  net::Identity identity{pem, pem};
  net::Loop loop;
  std::vector<std::shared_ptr<net::Link>> links;
  net::Acceptor acceptor;
};

}  // namespace arena::test
