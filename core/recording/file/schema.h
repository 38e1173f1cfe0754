#pragma once

#include "core/program/serialization.h"
#include "core/recording/file/recording_file.h"

#include <boost/preprocessor/seq/enum.hpp>
#include <boost/preprocessor/seq/transform.hpp>
#include <boost/preprocessor/stringize.hpp>
#include <boost/preprocessor/variadic/to_seq.hpp>

// What a recording holds. Fields and enumerators are stored by name, so both may be added anywhere: a field that a
// file lacks keeps its default. Renaming either, or reordering a variant, takes a new format version and a migration.

namespace lanescope::schema {

template <class Record, class Value>
struct NamedField {
    std::string_view name;
    Value Record::*member;
};
template <class Record, class Value>
NamedField(const char*, Value Record::*) -> NamedField<Record, Value>;

/// A tuple of NamedFields.
template <class Record>
inline constexpr std::nullptr_t fieldsOf = nullptr;

template <class Type>
concept Described = !
std::is_null_pointer_v<decltype(fieldsOf<Type>)>;

#define LANESCOPE_FIELD(step, Record, name) (NamedField{BOOST_PP_STRINGIZE(name), &Record::name})
#define LANESCOPE_RECORD(Record, ...)                                                                                  \
    template <>                                                                                                        \
    inline constexpr auto fieldsOf<Record> = std::make_tuple(                                                          \
        BOOST_PP_SEQ_ENUM(BOOST_PP_SEQ_TRANSFORM(LANESCOPE_FIELD, Record, BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__))));    \
    static_assert(std::tuple_size_v<decltype(fieldsOf<Record>)> == reflection::fieldCount<Record>(),                   \
                  "Name every field of " #Record " in core/recording/file/schema.h")

LANESCOPE_RECORD(SourceFile, name, path, text, supplied);
LANESCOPE_RECORD(ImageUse, kernel, parameter, scalar, channels);
LANESCOPE_RECORD(ProgramSource, files, options, kernels, subGroupWidth, watchesArithmetic, emulateSubGroups, images,
                 schedule);
LANESCOPE_RECORD(SourceLocation, file, line, column);

LANESCOPE_RECORD(ArrayShape, extents, channels);
LANESCOPE_RECORD(Buffer, name, type, length, initial, readOnly, writeOnly, isInput, shape, binaryDigits);
LANESCOPE_RECORD(LocalArgument, bytes);
LANESCOPE_RECORD(ValueArgument, bytes);
LANESCOPE_RECORD(ImageFormat, order, type, normalized);
LANESCOPE_RECORD(ImageArgument, buffer, width, height, format);
LANESCOPE_RECORD(SamplerArgument, normalized, addressing, linear);
template <>
inline constexpr std::tuple<> fieldsOf<NullArgument>{};
LANESCOPE_RECORD(NdRange, dimensions, global, local, offset);
LANESCOPE_RECORD(Transfer, target, first, length, values, source, sourceFirst);
LANESCOPE_RECORD(Pass, kernel, label, range, arguments, transfers, markedBit);
LANESCOPE_RECORD(Caption, function, statement, text, row);
LANESCOPE_RECORD(FoldRule, function, loop, from, to, call, routine, text, open, shows, row);
LANESCOPE_RECORD(RoutineCall, name, firstPass, endPass);
LANESCOPE_RECORD(ResultPlace, buffer, first, length, lengthFrom);
LANESCOPE_RECORD(Aggregation, kind, input, idempotent);
LANESCOPE_RECORD(Staging, warpWidth, bankCount, overlay);
LANESCOPE_RECORD(Plan, title, source, buffers, passes, result, aggregation, captions, words, combineSymbol,
                 closingTransfers, folds, routineCalls, staging);

LANESCOPE_RECORD(DeviceInfo, index, driver, position, name, platform, type, vendor, driverVersion, openClVersion,
                 languageVersions, extensions, hasImages, hasSubGroups, subGroupWidths, computeUnits, maxGroupSize,
                 maxItemSizes, localMemoryBytes, globalMemoryBytes, maxBufferBytes, host);

LANESCOPE_RECORD(Field, name, offset, scalar, count);
LANESCOPE_RECORD(ValueType, shape, scalar, lanes, bytes, spelling, fields);
LANESCOPE_RECORD(KernelParameter, name, kind, type, readOnly, position, offset, symbol, declaredBytes, initial);
LANESCOPE_RECORD(sketch::Term, factor, unknowns);
LANESCOPE_RECORD(sketch::Unknown, kind, index, left, right);
LANESCOPE_RECORD(sketch::Use, kind, value, argument, extent, isLocal);
LANESCOPE_RECORD(sketch::Sketch, unknowns, uses);
LANESCOPE_RECORD(KernelSignature, name, location, parameters, requiredGroupSize, requiredSubGroupWidth, dimensions,
                 declaredLocalBytes, declaredPrivateBytes, asksForDimensions, isHelper, sketch, symbol, entry);
LANESCOPE_RECORD(Object, name, kind, space, element, extents, bytes, function, parameter, location);
LANESCOPE_RECORD(Loop, location, variables);
LANESCOPE_RECORD(Statement, kind, location, lastLine, text, function, loops);
LANESCOPE_RECORD(Site, kind, statement, location, text, type, alignment, operation, valueSources, addressSources,
                 variable, loop, extent, scope, exchange, atomic, order, memoryScope, failureOrder, isVolatile, update,
                 asynchronous, masked);
LANESCOPE_RECORD(ProgramMap, files, kernels, objects, memoryObjects, loops, statements, sites, language);

LANESCOPE_RECORD(Event, site, group, item, step, object, offset, fault, flags, carriesData, firstValueByte, firstLink,
                 valueLinks, addressLinks);
LANESCOPE_RECORD(Step, kind, statement, firstEvent, endEvent, calls, iterations, divergent);
LANESCOPE_RECORD(CellWrite, cell, step, event);
LANESCOPE_RECORD(ObjectHistory, cellBytes, writes);
LANESCOPE_RECORD(Trace, groups, steps, events, valueBytes, links, subGroupWidth, groupSize, histories);
LANESCOPE_RECORD(BufferState, values, writtenBits);
LANESCOPE_RECORD(PassRecord, before, after, trace, checkedGroups, groupsCommunicate, output, tracedShapes);

LANESCOPE_RECORD(Verdict, verified, headline, remarks, expected, firstWrong, undecided, wrong, buffer);
LANESCOPE_RECORD(Witness, group, item, site, occurrence, object, offset);
LANESCOPE_RECORD(Finding, kind, message, remedy, locations, buffer, count, pass, witnesses, consequences);
LANESCOPE_RECORD(Clue, kind, text, locations, pass, witness);
LANESCOPE_RECORD(Footprint, writers, reads);
LANESCOPE_RECORD(Note, text, incomplete, qualifies);
LANESCOPE_RECORD(Recording, plan, device, program, passes, finalBuffers, result, verdict, findings, notes, tracedShapes,
                 clues, footprints, neverRun);

LANESCOPE_RECORD(Duration, median, low, high);
LANESCOPE_RECORD(Timings, upload, passes, readBack, wall, runs, emulated, translated);
LANESCOPE_RECORD(SavedRecording, recording, timings, explanation, surveys);

#undef LANESCOPE_RECORD
#undef LANESCOPE_FIELD

template <Described Record, class Visitor>
void forEachField(Visitor visitor) {
    std::apply([&](const auto&... fields) { (visitor(fields), ...); }, fieldsOf<Record>);
}

} // namespace lanescope::schema
