<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.gamelan</groupId>
    <artifactId>gamelan-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>gamelan-launcher</artifactId>
  <name>Gamelan launcher</name>
  <description>The commands: mpiexec, mpjrun, mpijavac and gamelan</description>

  <dependencies>
    <dependency>
      <groupId>org.gamelan</groupId>
      <artifactId>gamelan</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>launcher</finalName>
  </build>
</project>
