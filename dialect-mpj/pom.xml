<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.gamelan</groupId>
    <artifactId>gamelan-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>gamelan-mpj</artifactId>
  <name>Gamelan for MPJ Express programs</name>
  <description>The API of MPJ Express and mpiJava 1.2, over the library</description>

  <dependencies>
    <dependency>
      <groupId>org.gamelan</groupId>
      <artifactId>gamelan</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>mpj</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <!-- Scripts and IDE projects name only mpj.jar. -->
              <Class-Path>gamelan.jar</Class-Path>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
