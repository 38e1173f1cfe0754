#include "app/layer/recorder.h"

namespace lanescope::layer {
namespace {

void noteWithoutSource(cl_program program) {
    recorder->programs.createWithoutSource(program);
}

} // namespace

void interceptPrograms(cl_icd_dispatch& table) {
    table.clCreateProgramWithSource = [](auto... arguments) {
        return noting(driver().clCreateProgramWithSource(arguments...),
                      [](cl_program program) { recorder->programs.createFromSource(program); });
    };
    table.clCreateProgramWithBinary = [](cl_context context, cl_uint count, const cl_device_id* devices,
                                         const size_t* sizes, const unsigned char** binaries, cl_int* statuses,
                                         cl_int* status) -> cl_program {
        const bool isGiven = count > 0 && sizes != nullptr && binaries != nullptr && binaries[0] != nullptr;
        const std::string_view binary = isGiven ? bytesAt(binaries[0], sizes[0]) : "";
        if (isGiven && status != nullptr && isCachedByBoostCompute(binary)) {
            *status = CL_INVALID_BINARY;
            return nullptr;
        }
        return noting(driver().clCreateProgramWithBinary(context, count, devices, sizes, binaries, statuses, status),
                      [&](cl_program program) { recorder->programs.createFromBinary(program, binary); });
    };
    table.clCreateProgramWithIL = [](auto... arguments) {
        return noting(driver().clCreateProgramWithIL(arguments...), noteWithoutSource);
    };
    table.clCreateProgramWithBuiltInKernels = [](auto... arguments) {
        return noting(driver().clCreateProgramWithBuiltInKernels(arguments...), noteWithoutSource);
    };
    table.clGetProgramInfo = [](cl_program program, cl_program_info name, size_t size, void* value, size_t* used) {
        return noting(driver().clGetProgramInfo(program, name, size, value, used), [&](cl_int) {
            if (name == CL_PROGRAM_BINARIES && value != nullptr) {
                recorder->programs.handOutBinaries(program, static_cast<unsigned char**>(value));
            }
        });
    };
    // Noted first, because the build's callback may already make kernels.
    table.clBuildProgram = [](cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                              auto... rest) {
        noting(program, [&](cl_program) { recorder->programs.compile(program, options); });
        return driver().clBuildProgram(program, count, devices, options, rest...);
    };
    table.clCompileProgram = [](cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                                cl_uint headerCount, const cl_program* headers, const char** names, auto... rest) {
        return noting(driver().clCompileProgram(program, count, devices, options, headerCount, headers, names, rest...),
                      [&](cl_int) {
                          recorder->programs.compile(program, options, {headers, headerCount}, names);
                      });
    };
    table.clLinkProgram = [](cl_context context, cl_uint count, const cl_device_id* devices, const char* options,
                             cl_uint partCount, const cl_program* parts, auto... rest) {
        return noting(driver().clLinkProgram(context, count, devices, options, partCount, parts, rest...),
                      [&](cl_program program) {
                          recorder->programs.link(program, {parts, partCount});
                      });
    };
}

} // namespace lanescope::layer
