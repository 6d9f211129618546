// Tokens, and the server's certificate.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

struct ssl_ctx_st;
struct x509_st;

namespace arena::net {

inline constexpr std::size_t kTokenDigits = 32;
inline constexpr std::size_t kDigestDigits = 64;

// Unguessable, in hexadecimal.
std::string new_token();

// Its SHA-256, in hexadecimal.
std::string fingerprint(const x509_st* certificate);

// A new private key and a self-signed certificate for it, as PEM.
std::string new_certificate_and_key();

// What a server proves itself with.
class Identity {
 public:
  // Both are PEM, and may be the same file.
  Identity(const std::filesystem::path& certificate, const std::filesystem::path& key);

  std::string fingerprint() const;
  ssl_ctx_st* context() const { return context_.get(); }

 private:
  std::shared_ptr<ssl_ctx_st> context_;
};

// For clients, which check the fingerprint instead of a chain of trust.
ssl_ctx_st* client_context();

}  // namespace arena::net
