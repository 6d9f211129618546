arena_library(arena_core SOURCES files.cpp hash.cpp page_pool.cpp simd.cpp text.cpp
              USES fmt::fmt hwy::hwy)
target_link_libraries(arena_core PRIVATE Boost::headers OpenSSL::Crypto PkgConfig::xxhash)
