#pragma once

#include "core/experiment/definition.h"

namespace lanescope::spec {

enum class Operation : std::uint8_t { Sum, Product, Min, Max, And, Or, Xor };

/// One meaning of `combine`.
struct Operator {
    Operation operation = Operation::Sum;
    std::string_view name;
    std::string_view symbol;
    /// For captions: "the {noun}", "work-items {verb} x", "each work-item {verbs} x".
    std::string_view noun;
    std::string_view verb;
    std::string_view verbs;

    [[nodiscard]] bool isBitwise() const { return operation >= Operation::And; }
    [[nodiscard]] bool isIdempotent() const { return operation >= Operation::Min && operation <= Operation::Or; }
    [[nodiscard]] Scalar identity(ScalarType type) const;
    /// `combine` and `IDENTITY` in OpenCL C.
    [[nodiscard]] std::string source(ScalarType type) const;
};

std::span<const Operator> operators();

/// Throws InputError if there is no such operator for the type.
const Operator& operatorNamed(const Text& name, ScalarType type);

/// Throws InputError if there is no such type.
ScalarType typeNamed(const Text& name);

} // namespace lanescope::spec
