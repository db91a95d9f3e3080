<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.iguazu</groupId>
    <artifactId>iguazu</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>planner</artifactId>
  <description>The embedding API and plan rendering.</description>

  <properties>
    <!-- Two builds of one snapshot may plan differently, so stored plans are keyed by this too. -->
    <iguazu.builtAt>${maven.build.timestamp}</iguazu.builtAt>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.iguazu</groupId>
      <artifactId>sql</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.iguazu</groupId>
      <artifactId>scheduler</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.github.ben-manes.caffeine</groupId>
      <artifactId>caffeine</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
  </build>
</project>
