# Checks which requests to `find_package` the package's version FILE accepts: those for this release or an earlier one.
cmake_minimum_required(VERSION 3.25)

function(expect request answer)
    set(PACKAGE_FIND_VERSION ${request})
    string(REGEX MATCH "^[0-9]+" PACKAGE_FIND_VERSION_MAJOR ${request})
    include(${FILE})
    if(NOT PACKAGE_VERSION_COMPATIBLE STREQUAL answer)
        message(FATAL_ERROR "Asked for ${request}, ${PACKAGE_VERSION} answers ${PACKAGE_VERSION_COMPATIBLE}")
    endif()
endfunction()

expect(0.1 TRUE)
expect(${VERSION} TRUE)
expect(${VERSION}.1 FALSE)
