# Sourced with $jar and $launcher, the folder of this file: becomes the JVM that runs the command.
# IGUAZU_JAVA_OPTS adds JVM options, such as -Xmx8g.

# In an ASCII locale the JVM would silently garble other letters in arguments and file names.
if [ "$(locale charmap 2>/dev/null)" = ANSI_X3.4-1968 ]; then export LC_ALL=C.UTF-8; fi

# The throughput collector plans fastest.
collector=-XX:+UseParallelGC
if [ "${1-}" = run ]; then collector=@$launcher/run.options; fi
# Large pages spare a join's tables most page faults. Only Linux has the option.
pages=
if [ "$(uname)" = Linux ]; then pages=-XX:+UseTransparentHugePages; fi

set -f
# shellcheck disable=SC2086 # the options are meant to split into words
exec "$JAVA_HOME/bin/java" "@$launcher/all.options" "$collector" $pages \
  ${IGUAZU_JAVA_OPTS-} -jar "$jar" "$@"
