find_package(ONNX CONFIG REQUIRED)

arena_library(arena_exchange
  SOURCES
    arithmetic_operators.cpp
    c_header.cpp
    circuit.cpp
    exported_pilot.cpp
    layering.cpp
    onnx_export.cpp
    onnx_file.cpp
    onnx_import.cpp
    operators.cpp
    shape_operators.cpp
    tensor.cpp
    trace.cpp
    weights.cpp
  USES
    arena_pilot
    arena_sim)
# Later releases of ONNX put their targets in a namespace.
target_link_libraries(arena_exchange PRIVATE
  $<IF:$<TARGET_EXISTS:ONNX::onnx_proto>,ONNX::onnx_proto,onnx_proto>)
