# Makes the testbed a folder of static files: site/ in the build folder.
set(site ${CMAKE_BINARY_DIR}/site)
target_sources(strobe-testbed PRIVATE web/main.cpp)
set_target_properties(strobe-testbed PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${site} OUTPUT_NAME testbed)
# Optimising further at link time would take a minute, and gain little.
target_link_options(strobe-testbed PRIVATE -O1 -g0 -sASSERTIONS=0 -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sINVOKE_RUN=0
                    -sMAXIMUM_MEMORY=4GB -sEXPORTED_RUNTIME_METHODS=FS,callMain,ccall)
foreach(file index.html page.js elements.js files.js loading.js message.js)
    configure_file(web/${file} ${site}/${file} COPYONLY)
endforeach()
