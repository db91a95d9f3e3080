package dev.iguazu.spark;

import static dev.iguazu.spark.LocalSpark.QUERY;
import static dev.iguazu.spark.LocalSpark.joinsOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SeparateExecutorsTest {
  @TempDir Path warehouse;

  /** The executors are given Spark's jars alone, as nothing of Iguazu's may reach them. */
  private static void fillSparkHome() throws IOException {
    Path home = Path.of(System.getenv("SPARK_HOME"));
    Path jars = Files.createDirectories(home.resolve("jars"));
    Files.writeString(home.resolve("RELEASE"), "");
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path jar = Path.of(entry);
      if (entry.endsWith(".jar") && !entry.endsWith("-SNAPSHOT.jar")) {
        Files.deleteIfExists(jars.resolve(jar.getFileName()));
        Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar);
      }
    }
  }

  @Test
  void aReorderedQueryRunsOnTwoProcesses() throws IOException {
    fillSparkHome();
    try (SparkSession spark = LocalSpark.start("local-cluster[2,1,512]", warehouse)) {
      assertThat(joinsOf(spark, QUERY)).contains("[big, small]");
      assertThat(spark.sql(QUERY).head()).hasToString("[100,7]");
      assertThat(spark.sparkContext().getExecutorIds().size()).isPositive();
    }
  }
}
