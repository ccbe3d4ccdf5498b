<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.gamelan</groupId>
    <artifactId>gamelan-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>gamelan-benchmarks</artifactId>
  <description>The jobs and the driver of bin/benchmark</description>

  <dependencies>
    <!-- The library, the dialects and picocli; and bin/mpiexec for the smoke test. -->
    <dependency>
      <groupId>org.gamelan</groupId>
      <artifactId>gamelan-distribution</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <exclusions>
        <!-- A class path can hold only one package mpi. What uses this one is compiled apart. -->
        <exclusion>
          <groupId>org.gamelan</groupId>
          <artifactId>gamelan-mpj</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
