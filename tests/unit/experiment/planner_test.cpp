#include "tests/unit/experiment/workbench.h"

#include <cstring>

namespace lanescope {
namespace {

using Planning = Workbench;

/// "input>output:16" for each pass: its two buffers and its n.
std::string outlineOf(const Plan& plan) {
    std::string outline;
    for (const auto& pass : plan.passes) {
        const auto name = [&](std::size_t position) {
            return plan.buffers[std::get<BufferIndex>(pass.arguments[position])].name;
        };
        const auto count = Scalar::fromBytes(ScalarType::UInt, std::get<ValueArgument>(pass.arguments[3]).bytes.data());
        outline += name(0) + ">" + name(1) + ":" + count.toString() + " ";
    }
    return outline;
}

TEST_F(Planning, ArgumentsAreBoundByNameAndItemsRoundUpToGroups) {
    const auto plan =
        planOf(open("input.size = 10\npass = { kernel = 'k', group_size = 4, buffers.output = 'groups' }"));
    EXPECT_EQ(outlineOf(plan), "input>output:10 ");
    EXPECT_EQ(plan.passes[PassIndex()].range.global, (Extent{12, 1, 1}));
    EXPECT_EQ(std::get<LocalArgument>(plan.passes[PassIndex()].arguments[2]).bytes, 16U);
    EXPECT_EQ(plan.result.value_or(ResultPlace()).length, 3U);
    EXPECT_FALSE(plan.buffers.back().initial);
}

TEST_F(Planning, ARepeatedPassGetsFreshBuffersUntilOneValueIsLeft) {
    const auto experiment = open("input.size = 100\n[[pass]]\nkernel = 'k'\ngroup_size = 8\nbuffers.output = 'groups'\n"
                                 "next = { input = 'output', n = 'groups' }\nuntil = 'groups == 1'");
    EXPECT_EQ(outlineOf(planOf(experiment)), "input>output:100 output>output_2:13 output_2>output_3:2 ");
    EXPECT_EQ(outlineOf(planOf(experiment, {.input = TypedInput{}})), "input>output:0 ");
}

TEST_F(Planning, NextSwapsBuffers) {
    const auto plan = planOf(open("input.size = 3\nbuffers.output = 'n'\n[[pass]]\nkernel = 'k'\ngroup_size = 1\n"
                                  "while = 'n > 0'\nnext = { input = 'output', output = 'input', n = 'n - 1' }"));
    EXPECT_EQ(outlineOf(plan), "input>output:3 output>input:2 input>output:1 ");
}

TEST_F(Planning, ACallLeavesItsCallersNamesAlone) {
    const auto plan =
        planOf(open("input.size = 9\nparameters.group_size = 3\npass.call = 'r'\n"
                    "[[routine.r]]\nkernel = 'k'\nbuffers.output = 'groups'\n"
                    "[[routine.r]]\nwhen = 'groups > 1'\ncall = 'r'\nargs = { input = 'output', n = 'groups' }\n"
                    "[[routine.r]]\nkernel = 'k'"));
    EXPECT_EQ(outlineOf(plan), "input>output:9 output>output_2:3 output>output_2:3 input>output:9 ");
}

TEST_F(Planning, AProposalFillsEachFieldOfAStructInItsOwnType) {
    const ValueType particle{.shape = ValueType::Shape::Record,
                             .scalar = ScalarType::UChar,
                             .lanes = 12,
                             .bytes = 12,
                             .fields = {{"place", 0, ScalarType::Float, 2}, {"kind", 8, ScalarType::Short}}};
    const KernelParameter given{.name = "a", .kind = KernelParameter::Kind::Buffer, .type = particle, .readOnly = true};
    m_kernels.front().parameters = {given, given};
    m_kernels.front().parameters.back().name = "b";
    const Plan plan = planOf(openExperiment(m_folder.path() / "k.cl"));
    ASSERT_EQ(plan.buffers.size(), 2);
    for (const Buffer& buffer : plan.buffers) {
        const auto bytes = buffer.initial.value().bytes();
        ASSERT_EQ(bytes.size(), 16 * particle.bytes);
        for (const Field& field : particle.fields) {
            double sum = 0;
            for (std::size_t offset = field.offset; offset < bytes.size(); offset += particle.bytes) {
                const double value = Scalar::fromBytes(field.scalar, &bytes[offset]).toDouble();
                EXPECT_LE(value, 9);
                sum += value;
            }
            EXPECT_GT(sum, 16) << buffer.name << '.' << field.name;
        }
    }
}

TEST_F(Planning, WideIntegersAndStructsReachTheKernelExactly) {
    m_kernels[0].parameters = {
        {.name = "big", .type = {.scalar = ScalarType::ULong, .bytes = 8}},
        {.name = "pair", .type = {.bytes = 8, .fields = {{"tag", 0, ScalarType::Char}, {"x", 4, ScalarType::Float}}}}};
    const auto plan = planOf(open("parameters.big = 1\npass = { kernel = 'k', items = 1, group_size = 1, "
                                  "args.pair = [-2, '3 / 2'] }"),
                             {{{"big", "18446744073709551615"}}});
    const auto& arguments = plan.passes.front().arguments;
    const auto& pair = std::get<ValueArgument>(arguments[1]).bytes;
    EXPECT_EQ(Scalar::fromBytes(ScalarType::ULong, std::get<ValueArgument>(arguments[0]).bytes.data()).bits,
              UINT64_MAX);
    EXPECT_EQ(Scalar::fromBytes(ScalarType::Char, pair.data()).toString(), "-2");
    EXPECT_EQ(Scalar::fromBytes(ScalarType::Float, pair.data() + 4).toString(), "1.5");
}

TEST_F(Planning, ADefaultIsFittedButAChoiceIsNot) {
    m_kernels[0].name = "reduce";
    m_kernels[0].parameters[1].name = "partial";
    m_device.maxGroupSize = 48;
    const auto lesson = openExperiment("reduce/sequential");
    const GeneratedInput large{.size = 5000};
    EXPECT_EQ(planOf(lesson).words.at("group_size"), "8");
    EXPECT_EQ(planOf(lesson, {.input = large}).words.at("group_size"), "32");
    EXPECT_EQ(planOf(lesson, {{{"group_size", " 4 "}}, large}).words.at("group_size"), "4");
    const auto refused = [&](const std::string& name, const std::string& value) {
        return refusal<Error>([&] { std::ignore = planOf(lesson, {{{name, value}, {"type", "float"}}}); });
    };
    EXPECT_TRUE(mentions(refused("group_size", "64"), "Tiny allows 48"));
    EXPECT_TRUE(mentions(refused("group_size", "6"), "power of two"));
    EXPECT_TRUE(mentions(refused("group_size", "2.5"), "whole number"));
    EXPECT_TRUE(mentions(refused("op", "xor"), "needs an integer type"));
    EXPECT_TRUE(mentions(refused("type", "double"), "cl_khr_fp64"));
    EXPECT_TRUE(mentions(refused("size", "1"), "It has: type, op, group_size"));
}

TEST_F(Planning, TheInputObeysTheRulesThatAreFittedToIt) {
    const auto experiment = open("input = { size = 1, allowed = [0, 'top'] }\nbuffers.output = 1\n"
                                 "parameters.top = { default = 5, fit = 'n == 2 ? 1 : n == 3 ? input.max : 5' }\n"
                                 "pass = { kernel = 'k', group_size = 1 }");
    EXPECT_TRUE(mentions(refusal([&] { std::ignore = planOf(experiment, {.input = TypedInput{"1 4"}}); }),
                         "\"4\" is outside 0 to 1"));
    const auto plan = planOf(experiment, {.input = TypedInput{"1 9 4"}});
    EXPECT_EQ(plan.words.at("top"), "9");
    EXPECT_EQ(plan.buffers.front().type, ScalarType::Int);
}

TEST_F(Planning, WhatOutgrowsTheDeviceIsTheDevicesLack) {
    const auto lack = [&](const std::string& keys) {
        return refusal<DeviceError>(
            [&] { std::ignore = planOf(open("input.size = 8\n[[pass]]\nkernel = 'k'\n" + keys)); });
    };
    EXPECT_TRUE(mentions(lack("group_size = 1\nbuffers.output = 1\nargs.scratch = 257"), "local memory"));
    EXPECT_TRUE(mentions(lack("group_size = [1, 1, 8]\nbuffers.output = 1"), "1 × 1 × 8 is too large"));
    EXPECT_TRUE(mentions(lack("group_size = 1\nbuffers.output = 300000"), "The buffer output needs"));
    EXPECT_TRUE(mentions(lack("group_size = 1\nbuffers.output = 2000000"), "The buffers need"));
}

} // namespace
} // namespace lanescope
