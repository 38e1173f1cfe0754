#pragma once

#include "core/data/scalar.h"
#include "core/program/sketch.h"
#include "core/program/source.h"

#include <array>

namespace lanescope {

enum class Space : std::uint8_t { Global, Constant, Local, Private };

/// A number or vector inside a struct. Nested structs are flattened, so a name may be "box.low".
struct Field {
    std::string name;
    std::uint32_t offset = 0;
    ScalarType scalar = ScalarType::Int;
    /// Vector lanes times array elements.
    std::uint32_t count = 1;

    bool operator==(const Field&) const = default;
};

struct ValueType {
    enum class Shape : std::uint8_t { Number, Pointer, Record, Opaque };

    Shape shape = Shape::Number;
    /// For a record, the type its fields share, or UChar if they differ.
    ScalarType scalar = ScalarType::Int;
    /// How many `scalar`s hold the value: 1 for a scalar, 3 for an int3, which still takes 16 bytes.
    std::uint32_t lanes = 1;
    std::uint32_t bytes = 4;
    /// As the program spells it: "T", "float4", "struct point", "image2d_t".
    std::string spelling;
    std::vector<Field> fields;

    bool operator==(const ValueType&) const = default;
};

struct KernelParameter {
    enum class Kind : std::uint8_t { Buffer, Local, Value, Image, Sampler };

    std::string name;
    Kind kind = Kind::Value;
    /// The type pointed to, or that of the value. An image has the spelling of its own type, and as its scalar the
    /// float, int or uint that the kernel reads or writes it as.
    ValueType type;
    /// A pointer to const or to __constant memory, or a read-only image.
    bool readOnly = false;

    // A CUDA kernel also has a parameter for each field of a struct that holds pointers, for its `extern __shared__`
    // memory, and for each `__device__` and `__constant__` variable that it uses.

    /// Where its bytes are in a launch: in this argument of the source's, or else in the variable `symbol`.
    std::uint32_t position = 0;
    std::uint32_t offset = 0;
    /// The variable's mangled name.
    std::string symbol;
    /// If the buffer is the variable itself: its size, and the bytes of its initialiser if it has one.
    std::uint64_t declaredBytes = 0;
    std::vector<std::byte> initial;
};

struct KernelSignature {
    std::string name;
    SourceLocation location;
    std::vector<KernelParameter> parameters;
    /// From reqd_work_group_size; zeros if there is none.
    std::array<std::uint32_t, 3> requiredGroupSize{};
    /// From intel_reqd_sub_group_size; zero if there is none.
    std::uint32_t requiredSubGroupWidth = 0;
    /// The highest dimension whose ids or sizes the kernel asks for, counted from 1.
    std::uint32_t dimensions = 1;
    /// Memory that the kernel and its helpers declare themselves.
    std::uint64_t declaredLocalBytes = 0;
    std::uint64_t declaredPrivateBytes = 0;
    /// It calls get_work_dim.
    bool asksForDimensions = false;
    /// Another kernel calls it.
    bool isHelper = false;
    sketch::Sketch sketch;
    /// For a CUDA kernel: its mangled name, and the name of the OpenCL kernel that stands for it.
    std::string symbol;
    std::string entry;

    /// The width that the kernel requires, or else the program's. Zero if any will do.
    [[nodiscard]] std::uint32_t subGroupWidthIn(const ProgramSource& program) const {
        return requiredSubGroupWidth != 0 ? requiredSubGroupWidth : program.subGroupWidth;
    }
};

} // namespace lanescope
